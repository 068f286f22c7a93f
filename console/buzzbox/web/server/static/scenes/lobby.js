// The lobby: how to join, who has, and the games.

import { buzzerButton } from "../buzzers.js";
import { anyoneOnKeys, badge, figures, fitted, h, nameTag, phrase, picks, t } from "../kit.js";
import { addressOf, qrCode, wifiCode, wifiInWords } from "../players.js";
import { emblem, inTeams, teamTag } from "../teams.js";
import { view } from "../widgets.js";
import { widthOf } from "../words.js";
import { banner, isTheNights } from "./night-parts.js";
import { buttons, coverArt, cursorList, rollOf } from "./parts.js";
import { ruleDeck, ruleSheet } from "./rule-cards.js";

/** @import { Context, Player } from "../kit.js" */
/** @import { Invitation, Item, Menu } from "../protocol.js" */
/** @import { Lobby, NightOffer, Offer } from "./data.js" */

export const showsTheMenu = true;

const MOST_UNDER_LARGE_CARDS = 12;
const MOST_GAMES_IN_TWO_ROWS = 12; // narrower cards would have no room for their titles
const LONG_TITLE = 16; // in Latin letters
const MOST_TEAMS_ACROSS = 4;
const MOST_NAMED_IN_TEAMS = 44; // a class, and the box's own seats

/** @type {(data: Lobby, context: Context) => Element[]} */
export function tv(data, context) {
  const teams = inTeams(context.players, context.screen).length;
  const crowded = context.players.length > MOST_UNDER_LARGE_CARDS || teams >= MOST_TEAMS_ACROSS;
  return [
    invitation(context.table?.join),
    h(
      "div.beside",
      { is: { crowded, teamed: teams } },
      h("div.choosing", {}, chosen(data, context)),
      roll(context),
    ),
  ];
}

/** @param {Invitation | null | undefined} join */
export function invitation(join) {
  if (!join) {
    const words = t("Unlock this screen to show the join code");
    return h("div.invitation", {}, h("a.locked", { href: "/unlock?next=/" }, words));
  }
  const { wifi } = join;
  return h(
    "div.invitation",
    { is: { "in-two-steps": wifi } },
    wifi && [
      h("h2", {}, t("1. Join the Wi-Fi")),
      h("div.qr", {}, wifiCode(wifi)),
      fitted("address", h("p.wifi", { dir: "ltr" }, wifiInWords(wifi))),
    ],
    h("h2", {}, wifi ? t("2. Join the game") : t("Scan to join")),
    h("div.qr", {}, qrCode(join)),
    fitted("address", h("p.url", { dir: "ltr" }, addressOf(join))),
    h("p.code", { dir: "ltr" }, join.code),
  );
}

/** @type {(data: Lobby, context: Context) => Element | Element[]} */
function chosen({ games, night, rules }, context) {
  const { menu } = context.screen;
  const seat = context.table?.chooser;
  const chooser = seat ? context.player(seat) : null;
  const selected = menu?.items.find((item) => item.selected);
  const hasCursor = chooser ? chooser.kind === "keys" : anyoneOnKeys(context.players);
  if (menu?.path.length) {
    const open = games.find(({ entry }) => menu.path.includes(entry));
    if (open && menu.path.includes(rules)) return ruleDeck(open, context);
    return opened(menu, open, chooser, chooser?.kind !== "phone");
  }
  const onAGame =
    games.some(({ entry }) => entry === selected?.id) || isTheNights(night, selected?.id);
  // The host's key can move the cursor too. A tap on the host's page leaves none to follow.
  const moved = hasCursor || (!menu?.tapped && selected !== menu?.items[0]);
  if (menu && !onAGame && moved) return opened(menu, undefined, chooser, true);
  /** @param {Offer} offer */
  const card = (offer) =>
    h(
      "li.game-card",
      {
        "data-key": offer.entry,
        "aria-current": moved && offer.entry === selected?.id && "true",
        is: { unfit: offer.needs },
      },
      coverArt(offer.cover),
      fitted("game-name", titleOf(offer.cover)),
      phrase("p", howMany(offer)),
    );
  const rows = games.length > MOST_GAMES_IN_TWO_ROWS ? 3 : 2;
  const across = Math.max(Math.ceil(games.length / rows), 4);
  const cards = h(
    "ul.game-cards",
    { style: { "--games": games.length, "--across": across }, is: { "in-three-rows": rows > 2 } },
    games.map(card),
  );
  return night ? [banner(night, { cursor: moved ? selected?.id : undefined }), cards] : cards;
}

/** @param {Offer["cover"]} cover */
const titleOf = ({ title }) => phrase("h3", title, { is: { long: widthOf(title) > LONG_TITLE } });

/** @param {Offer} offer */
const howMany = ({ cover: { fewest, most } }) =>
  fewest === most
    ? t("{count} players", { count: most })
    : t("{fewest}–{most} players", { fewest, most });

/** @type {(menu: Menu, offer: Offer | undefined, chooser: Player | null, cursor: boolean) => Element} */
function opened(menu, offer, chooser, cursor) {
  const preview = cursor && menu.items.find((item) => item.selected)?.preview;
  const about = offer && [coverArt(offer.cover), phrase("p.pitch", pitchOf(offer))];
  return h(
    "div.opened",
    { "data-key": offer?.entry },
    h(
      "div.opened-title",
      {},
      fitted("game-title", phrase("h2", offer?.cover.title ?? menu.title ?? "")),
      chooser &&
        h(
          "p.chooser",
          {},
          badge(chooser),
          phrase("bdi", t("{who} is choosing", { who: chooser.name })),
        ),
    ),
    preview && preview.length ? fitted("preview", view(preview)) : h("div.about", {}, about),
    fitted("entries", cursorList(menu, cursor)),
  );
}

/** @param {Offer} offer */
const pitchOf = ({ needs, cover }) =>
  needs ? t("Needs {missing}", { missing: needs }) : cover.pitch;

/** @param {Context} context */
export function roll({ players, table, screen, seatOffer }) {
  const offer = !players.length && seatOffer?.();
  if (offer) return h("div.nobody", {}, offer);
  if (!players.length) {
    // A locked screen shows no code.
    return h("p.nobody", {}, table?.join && t("Scan the code, or press a key on the box."));
  }
  /** @param {Player} player */
  const entry = (player) => {
    const won = table?.tally.find(({ seat }) => seat === player.seat)?.won;
    return h(
      "li.player",
      { "data-key": player.seat, "data-move": player.seat, is: { idle: !player.playing } },
      nameTag(player, Boolean(won) && h("span.wins", {}, `★${figures(won ?? 0)}`)),
    );
  };
  const teams = inTeams(players, screen);
  if (!teams.length) return fitted("roll", rollOf(players, entry));
  /** @param {Player[]} members */
  const named = (members) =>
    players.length > MOST_NAMED_IN_TEAMS
      ? phrase("p", t("{count} players", { count: members.length }))
      : rollOf(members, entry);
  const alone = players.filter(({ team }) => !team);
  const boxes = teams.map((team) =>
    h(
      "div.team-box",
      { "data-key": team.number, style: { "--side": team.colour } },
      h("h3", {}, teamTag(team)),
      named(team.members),
    ),
  );
  const others = alone.length > 0 && h("div.team-box.alone", {}, named(alone));
  const count = boxes.length + (others ? 1 : 0);
  const across = Math.ceil(count / Math.ceil(count / MOST_TEAMS_ACROSS));
  return fitted("roll", h("div.team-boxes", { style: { "--across": across } }, boxes, others));
}

/**
 * The teams that a phone may join, each with who is in it.
 * @type {(items: Item[], ids: string[], context: Context) => Element[]}
 */
const teamButtons = (items, ids, context) =>
  items
    .filter(({ id }) => ids.includes(id))
    .map(({ id, preview }) => {
      const { number, colour } = context.team(ids.indexOf(id) + 1);
      const pressed = String(context.me?.team === number);
      return h(
        "button.team-choice",
        { ...picks(id), "data-key": id, "aria-pressed": pressed, style: { "--side": colour } },
        emblem(number),
        view(preview),
      );
    });

/** @type {(data: Lobby, context: Context) => Element} */
export function phone({ games, night, rules, leave, back, teams }, context) {
  const {
    screen: { menu },
    me,
    buzzer,
  } = context;
  const items = menu?.items ?? [];
  const open = games.find(({ entry }) => entry === menu?.path[0]);
  if (open && menu?.path.includes(rules)) return ruleSheet(open, context);
  if (menu?.path.length) {
    const atTheGame = open && menu.path.length === 1;
    const way = items.find(({ id }) => id === back);
    return h(
      "div.scrolls",
      { "data-key": menu.path.join() },
      h(
        "div.list-title",
        {},
        way && h("button.quiet", { ...picks(back), "aria-label": way.label }, h("span", {}, "‹")),
        phrase("h2", menu.title ?? ""),
      ),
      atTheGame && h("div.about", {}, coverArt(open.cover), phrase("p.pitch", pitchOf(open))),
      teamButtons(items, teams, context),
      buttons(
        items.filter((item) => item !== way && !teams.includes(item.id)),
        { primary: open?.start },
      ),
    );
  }
  const mayChoose = games.some(({ entry }) => items.some(({ id }) => id === entry));
  /** @param {Offer} offer */
  const card = (offer) =>
    h(
      "button.game-card",
      {
        "data-key": offer.entry,
        ...(mayChoose ? picks(offer.entry) : { "data-rules": offer.cover.id }),
        is: { unfit: offer.needs },
      },
      coverArt(offer.cover),
      phrase("h3", offer.cover.title),
      phrase("p", howMany(offer)),
    );
  const others = items.filter(
    ({ id }) => id !== leave && !isTheNights(night, id) && !games.some(({ entry }) => entry === id),
  );
  return h(
    "div.scrolls",
    {},
    me && fitted("welcome", nameTag(me)),
    me && me.team > 0 && fitted("my-team", teamTag(context.team(me.team))),
    night && mayChoose && banner(night, { live: true }),
    buzzerButton(buzzer),
    phrase(
      "h2",
      mayChoose ? t("Choose a game") : t("The host is choosing. Open a game for its rules."),
    ),
    h("div.game-cards", {}, games.map(card)),
    buttons(others, {}),
  );
}
