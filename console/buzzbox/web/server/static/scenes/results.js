// The end of a game: a podium, with everyone's score.

import {
  anyoneOnKeys,
  badge,
  CROWN,
  emblem,
  figures,
  fitted,
  h,
  headline,
  listed,
  nameOf,
  nameTag,
  phrase,
  signed,
  t,
  teamTag,
} from "../kit.js";
import { view } from "../widgets.js";
import { gain } from "./night-parts.js";
import { buttons, coverArt, cursorList } from "./parts.js";

/** @import { Child, Context, Player } from "../kit.js" */
/** @import { Placing, Results } from "./data.js" */
/** @import { Team } from "../teams.js" */

export const showsTheMenu = true;

const MOST_ON_A_STEP = 4;
const MOST_BADGES = 40;
const LINES_A_COLUMN = 14;
const MOST_ON_TWO_LINES = 6;
const MOST_LISTED = 3 * LINES_A_COLUMN;
const LISTED_OF_A_CROWD = 9;
const CONFETTI = 28;

/**
 * An opponent that the rules play has a name, and no seat.
 * @type {(who: number | string, context: Context) => Player}
 */
const playerOf = (who, { player }) =>
  typeof who === "number"
    ? player(who)
    : { ...player(0), name: who, kind: "bot", colour: "#b9b4d6", away: false };

/**
 * The team that all of these played as, if there is one.
 * @type {(all: (number | string)[], data: Results, context: Context) => Team | null}
 */
function sharedTeam(all, { teams }, context) {
  const team = teams[Number(all[0])];
  return team && all.every((who) => teams[Number(who)] === team) ? context.team(team) : null;
}

/** @type {(data: Results, context: Context) => string} */
function verdict(data, context) {
  const { winners, placings, headline: words } = data;
  if (!winners.length || placings.length < 2) return words;
  const team = sharedTeam(winners, data, context);
  if (team) return t("{who} wins!", { who: team.name });
  const who = listed(winners.map((each) => playerOf(each, context)));
  return winners.length === 1 ? t("{who} wins!", { who }) : t("{who} win!", { who });
}

/** @type {(data: Results, context: Context) => Child} */
export function tv(data, context) {
  const { menu } = context.screen;
  const selected = menu?.items.find((item) => item.selected);
  const cursor =
    menu && (anyoneOnKeys(context.players) || selected !== menu.items[0] || menu.path.length);
  /** @param {Placing[]} step */
  const isNamed = (step) => step.length <= MOST_ON_A_STEP || teamOn(step, data, context);
  const steps = [1, 2, 3]
    .map((place) => data.placings.filter((each) => each.place === place))
    .filter((step) => step.length > 0 && (isNamed(step) || step[0].place === 1));
  const named = steps.filter(isNamed).flat();
  const rest = data.placings.filter((each) => !named.includes(each));
  const others = rest.length > MOST_LISTED ? rest.slice(0, LISTED_OF_A_CROWD) : rest;
  const list = table(others, rest.length - others.length, data, context);
  const isTagged = data.points || others.some(({ who }) => playerOf(who, context).team > 0);
  const podium = data.placings.length
    ? h(
        "div.podium",
        { dir: "ltr" },
        steps.map((placings) => step(placings, data, context)),
      )
    : h("div.podium", {}, coverArt(data.cover));
  return [
    (data.winners.length > 0 || !data.placings.length) && confetti(),
    headline(verdict(data, context)),
    h(
      "div.standings",
      {},
      selected?.preview.length ? fitted("preview", view(selected.preview)) : podium,
      others.length > 0 &&
        fitted(others.length > 9 ? "others.many" : "others", list, {
          style: { "--columns": Math.ceil(others.length / LINES_A_COLUMN) },
          is: { "two-lines": isTagged && others.length <= MOST_ON_TWO_LINES },
        }),
      cursor ? fitted("entries", cursorList(menu)) : null,
    ),
  ];
}

/** @type {(placings: Placing[], data: Results, context: Context) => Team | null} */
const teamOn = (placings, data, context) =>
  sharedTeam(
    placings.map(({ who }) => who),
    data,
    context,
  );

/** @type {(placings: Placing[], data: Results, context: Context) => Element} */
function step(placings, data, context) {
  const team = teamOn(placings, data, context);
  const [{ place, who, score }] = placings;
  const players = placings.map((each) => playerOf(each.who, context));
  const crowd = players.length > MOST_ON_A_STEP; // their names are in the list, or their team's is here
  const alike = placings.every((each) => each.score === score);
  return h(
    `div.step.place-${place}`,
    {
      style: {
        "--player": team?.colour ?? (players.length === 1 ? players[0].colour : "var(--paper)"),
      },
      is: { shared: players.length > 1, crowd, "of-a-team": team },
    },
    h(
      "div.standing",
      {},
      data.winners.includes(who) && CROWN({ is: { crown: true } }),
      team && h("div.finishing-team", {}, teamTag(team)),
      players
        .slice(0, MOST_BADGES)
        .map((player, at) =>
          h(
            "div.finisher",
            {},
            badge(player),
            !crowd && nameOf(player),
            !team && player.team > 0 && emblem(player.team),
            !alike && !crowd && phrase("small", placings[at].score ?? ""),
          ),
        ),
    ),
    h(
      "div.block",
      {},
      h("b", {}, figures(place), gain(data.points?.[who] ?? 0)),
      alike && score && fitted("score", phrase("p", score)),
    ),
  );
}

/** @type {(placings: Placing[], unlisted: number, data: Results, context: Context) => Element} */
const table = (placings, unlisted, { points }, context) =>
  h(
    "ol.placings",
    {},
    placings.map(({ who, place, score }) =>
      h(
        "li",
        { is: { mine: who === context.me?.seat } },
        h("b", {}, figures(place)),
        withTheirTeam(playerOf(who, context), gain(points?.[who] ?? 0)),
        score && phrase("span.score", score),
      ),
    ),
    unlisted > 0 && phrase("li.unlisted", t("and {count} more", { count: unlisted })),
  );

/** @type {(player: Player, more: Child) => Element} */
const withTheirTeam = (player, more) =>
  nameTag(player, player.team > 0 && emblem(player.team), more);

export const confetti = () =>
  h(
    "div.confetti",
    {},
    // The steps are irrational, so that the pieces fall in no pattern.
    Array.from({ length: CONFETTI }, (_, at) =>
      h("i", {
        style: { left: `${(at * 61.8) % 100}%`, "--late": `${((at * 0.414) % 1) * 2.5}s` },
      }),
    ),
  );

/** @type {(data: Results, context: Context) => Child} */
export function phone(data, context) {
  const { items = [], path = [], title = null } = context.screen.menu ?? {};
  if (path.length)
    return h(
      "div.scrolls",
      { "data-key": path.join() },
      phrase("h2", title ?? ""),
      buttons(items, {}),
    );
  const mine = data.placings.find(({ who }) => who === context.me?.seat);
  const won = mine && data.winners.includes(mine.who) && data.placings.length > 1;
  const earned = mine && data.points?.[mine.who];
  const count = data.placings.length + data.unlisted;
  const place = mine && t("Place {place} of {count}", { place: mine.place, count });
  return h(
    "div.scrolls",
    {},
    h(
      "div.my-place",
      { is: { won } },
      mine
        ? h(
            "p.medal",
            { "aria-hidden": "true" },
            won && CROWN({ is: { crown: true } }),
            figures(mine.place),
          )
        : coverArt(data.cover),
      phrase("h2", won ? t("You win!") : verdict(data, context)),
      place && phrase("p", place),
      won && data.points && !earned && phrase("p.my-points", t("You go through!")),
      earned && phrase("p.my-points", t("Points: {points}", { points: signed(earned) })),
    ),
    buttons(
      items.map((item) => ({ ...item, preview: [] })),
      { primary: items[0]?.opens ? "" : items[0]?.id },
    ),
    !data.points &&
      !items.some(({ opens }) => !opens) &&
      phrase("p.pitch.waiting", t("The host chooses what comes next.")),
    table(data.placings, data.unlisted, data, context),
  );
}
