// A night between its games: tonight's list, the call to a match, and the vote.

import { anyoneOnKeys, badge, does, figures, fitted, h, nameTag, phrase, t } from "../kit.js";
import { view } from "../widgets.js";
import { invitation, roll } from "./lobby.js";
import { listEditor, TROPHY } from "./night-parts.js";
import { coverArt, cursorList, rollOf } from "./parts.js";

/** @import { Child, Context, Player } from "../kit.js" */
/** @import { Menu } from "../protocol.js" */
/** @import { Scene } from "../stage.js" */
/** @import { Ballot, Bracket, Call, Candidate, Clock, Programme } from "./night-data.js" */

const MOST_BADGES = 15; // on one candidate

/** @type {(clock: Clock, context: Context) => Element | false} */
function countdown({ take, seconds }, { step }) {
  const left = seconds - step(`clock ${take}`, Array(seconds).fill(1000));
  const attributes = { role: "timer", style: { "--left": `${(100 * left) / seconds}%` } };
  return left > 0 && h("p.night-clock", attributes, h("b", {}, figures(left)));
}

/** @param {Programme} programme */
function covers({ games }) {
  const on = games.filter(({ is_on }) => is_on).map(({ cover }) => cover);
  const each = on.filter(({ id }, at) => on.findIndex((other) => other.id === id) === at);
  return h(
    "ul.night-covers",
    { style: { "--across": Math.max(Math.ceil(each.length / 2), 3) } },
    each.map((cover, at) =>
      h(
        "li.game-card",
        { "data-key": cover.id, style: { "--at": at } },
        coverArt(cover),
        fitted("game-name", phrase("h3", cover.title)),
      ),
    ),
  );
}

/** @type {(data: Programme, context: Context) => string} */
function listStatus({ editing, minutes }, { players }) {
  if (editing) return t("The list is being changed");
  return players.length ? t("About {minutes} minutes", { minutes }) : t("Waiting for players");
}

/** @param {Menu} menu */
function onKeys(menu) {
  const preview = menu.items.find((item) => item.selected)?.preview ?? [];
  const about = preview.length ? view(preview) : phrase("h3", menu.title ?? "");
  return h("div.on-keys", {}, fitted("entries", cursorList(menu)), fitted("preview", about));
}

/** @type {Scene} */
export const list = {
  showsTheMenu: true,

  /** @type {(data: Programme, context: Context) => Child} */
  tv(data, context) {
    const { menu } = context.screen;
    const hasCursor = menu && (anyoneOnKeys(context.players) || !menu.items[0].selected);
    const title = h(
      "div",
      {},
      phrase("h2", t("Tonight's games")),
      phrase("p.pitch", listStatus(data, context)),
    );
    return [
      h("div.lobby", {}, invitation(context.table?.join)),
      h(
        "div.tonight",
        { is: { crowded: context.players.length > 12 } },
        h(
          "div.night-heading",
          {},
          TROPHY(),
          fitted("night-title", title),
          data.clock && countdown(data.clock, context),
        ),
        hasCursor ? onKeys(menu) : covers(data),
        roll(context),
      ),
    ];
  },

  /** @type {(data: Programme, context: Context) => Child} */
  phone(data, context) {
    const title = phrase("h2", t("Tonight's games"));
    if (data.editing && data.may_steer) {
      const goOn = phrase("button.choice.primary", t("Go on now"), does(data.go_on));
      return h("div.scrolls", { "data-key": "editing" }, title, goOn, listEditor(data));
    }
    return h(
      "div.scrolls",
      {},
      h("div.my-place", {}, TROPHY(), title, phrase("p.pitch", listStatus(data, context))),
      covers(data),
      data.may_steer && phrase("button.choice.opens", t("Change the games"), does(data.edit)),
    );
  },
};

/** @type {(place: Bracket, context: Context, isLast?: boolean) => Element} */
function bracket({ seat, sources, is_on }, context, isLast = false) {
  const beaten = (/** @type {Bracket} */ source) => Boolean(seat) && source.seat !== seat;
  return h(
    "div.branch",
    {},
    sources.length > 0 &&
      h(
        "div.sources",
        { is: { called: is_on } },
        sources.map((each) =>
          h("div.source", { is: { beaten: beaten(each) } }, bracket(each, context)),
        ),
      ),
    isLast ? TROPHY() : h("div.slot", {}, seat ? nameTag(context.player(seat)) : "?"),
  );
}

/** @type {(data: Call, context: Context) => Element} */
function whoPlays({ bracket: tree, heats: [now, next], everyone_plays }, context) {
  if (tree) return h("div.bracket", {}, bracket(tree, context, true));
  /** @param {Player} player */
  const entry = (player) => h("li.player", { "data-key": player.seat }, nameTag(player));
  /** @type {(kind: string, title: string, seats: number[]) => Element} */
  const heat = (kind, title, seats) =>
    h(
      `div.heat.${kind}`,
      {},
      phrase("h3", title),
      fitted("roll", rollOf(seats.map(context.player), entry)),
    );
  return h(
    "div.heats",
    {},
    heat("now", everyone_plays ? t("Everyone plays!") : t("Playing now"), now),
    next && heat("later", t("Playing next"), next),
  );
}

/** @type {(data: Call, more?: Element) => Element} */
const playbill = ({ cover, ordinal, form }, more) =>
  h(
    "div.playbill",
    { "data-key": cover.id },
    phrase("p.ordinal", ordinal),
    coverArt(cover),
    fitted(
      "playbill-words",
      h("div", {}, phrase("h2", cover.title), more ?? phrase("p.pitch", form)),
    ),
  );

/** @type {Scene} */
export const call = {
  /** @type {(data: Call, context: Context) => Child} */
  tv: (data, context) => [playbill(data), whoPlays(data, context)],

  /** @type {(data: Call) => Child} */
  phone: (data) =>
    playbill(data, phrase("p.turn", data.turn ?? "", { role: "status", is: { up: data.is_up } })),
};

/** @type {(title: string, detail: string, data: Ballot, context: Context) => Element} */
const ballotHeading = (title, detail, { clock }, context) =>
  h(
    "div.night-heading",
    {},
    fitted("night-title", h("div", {}, phrase("h2", title), phrase("p.pitch", detail))),
    countdown(clock, context),
  );

/** @param {Candidate} candidate */
const candidateName = ({ cover, form }) =>
  fitted("candidate-name", h("div", {}, phrase("h3", cover.title), phrase("p", form)));

/** @type {Scene} */
export const vote = {
  /** @type {(data: Ballot, context: Context) => Child} */
  tv(data, context) {
    const most = Math.max(...data.candidates.map(({ voters }) => voters.length), 1);
    /** @param {number} seat */
    const voter = (seat) =>
      h("li", { "data-key": seat, "data-move": seat }, badge(context.player(seat)));
    /** @param {Candidate} each */
    const card = (each) =>
      h(
        "li.candidate",
        { "data-key": each.vote, is: { leading: each.voters.length === most } },
        coverArt(each.cover),
        data.keys > 1 && h("kbd", {}, each.key),
        each.voters.length > 0 &&
          h("b.votes", { "data-key": each.voters.length }, figures(each.voters.length)),
        candidateName(each),
        h(
          "ul.voters",
          { is: { many: each.voters.length > 4 } },
          each.voters.slice(-MOST_BADGES).map(voter),
        ),
      );
    const how = [
      t("Vote on your phone"),
      t("Tap your key to move your vote"),
      t("Press a game’s key to vote for it"),
    ][Math.min(data.keys, 2)];
    return [
      ballotHeading(t("What next?"), how, data, context),
      h("ul.candidates", { dir: "ltr" }, data.candidates.map(card)), // as the keys lie
    ];
  },

  /** @type {(data: Ballot, context: Context) => Child} */
  phone(data, context) {
    const hasVoted = data.candidates.some(({ voters }) => voters.length);
    /** @param {Candidate} each */
    const card = (each) =>
      h(
        "button.candidate",
        { "data-key": each.vote, ...does(each.vote), "aria-pressed": `${each.voters.length > 0}` },
        coverArt(each.cover),
        candidateName(each),
        each.voters.length > 0 && context.me && badge(context.me),
      );
    const how = hasVoted ? t("You can still change your vote") : t("Pick a game to vote for it");
    return [
      ballotHeading(t("What next?"), how, data, context),
      h("div.candidates", {}, data.candidates.map(card)),
    ];
  },
};
