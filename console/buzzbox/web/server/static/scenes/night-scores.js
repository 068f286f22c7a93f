// A night's standings, and its finale: the podium and the awards.

import { anyoneOnKeys, badge, CROWN, does, drawing, figures, fitted, h } from "../kit.js";
import { headline, nameOf, phrase, t } from "../kit.js";
import { colourOfRow, gain, leaders, markOf, TROPHY } from "./night-parts.js";
import { confetti } from "./results.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Scene } from "../stage.js" */
/** @import { Finale, Prize, Row, Standings, Table } from "./night-data.js" */

const ROWS_A_COLUMN = 8;
const MOST_ON_A_STEP = 4;
const MOST_MEMBERS_NAMED = 6;
const MOST_BESIDE = 9;
const BEFORE_MS = 700;
const GROWING_MS = 900;

/** @param {string} markup */
const rosette = (markup) =>
  drawing(
    "0 0 100 120",
    `<path class="inked" fill="#ff7668" d="M28 70l-12 42 18-7 11 13 9-40z"/>
    <path class="inked" fill="#5cc8ff" d="M72 70l12 42-18-7-11 13-9-40z"/>
    <circle class="inked" fill="#ffc93c" cx="50" cy="46" r="42"/>
    <circle class="inked" fill="#fff8ec" cx="50" cy="46" r="32"/>${markup}`,
  );

const ROSETTES = {
  quickest_hand: rosette(
    `<path class="inked" fill="#ffc93c" d="M56 21L34 50h13l-4 21 23-30H53z"/>`,
  ),
  closest_call: rosette(
    `<circle class="inked" fill="#66e39a" cx="50" cy="50" r="19"/>
    <path class="inked" fill="none" d="M44 23h12m-6 0v8m0 19l8-9m7-6l3-3"/>`,
  ),
  longest_count: rosette(
    `<rect class="inked" fill="#8e2c55" x="31" y="30" width="24" height="34" rx="4" transform="rotate(-14 43 47)"/>
    <rect class="inked" fill="#fff" x="43" y="28" width="25" height="35" rx="4"/>
    <path class="inked" fill="none" d="M50 37h11l-7 17"/>`,
  ),
};

/** @param {Standings} data */
const timeLeft = ({ minutes, minutes_left }) =>
  phrase("p.time-left", t("Minutes left: {minutes}", { minutes: minutes_left }), {
    style: { "--left": `${(100 * minutes_left) / minutes}%` },
  });

/** @type {(row: Row, context: Context) => Child} */
const members = ({ team, seats }, { player }) =>
  team > 0 &&
  h(
    "span.members",
    {},
    seats.map((seat) => badge(player(seat))),
  );

/**
 * The bars stand as they did before the game, then grow, and then overtake.
 * @type {(data: Standings, context: Context) => Element}
 */
function bars({ table: { rows }, games_played }, context) {
  const step = context.step(`standings ${games_played}`, [BEFORE_MS, GROWING_MS]);
  /** @param {Row} row */
  const before = ({ points, gained }) => points - gained;
  /** @type {(one: Row, other: Row) => number} */
  const asTheyStood = (one, other) => before(other) - before(one) || one.seats[0] - other.seats[0];
  /** @param {Row} row */
  function bar(row) {
    const points = step ? row.points : before(row);
    const key = row.team ? `team ${row.team}` : row.seats[0];
    const style = { "--player": colourOfRow(row, context), "--share": points / rows[0].points };
    return h(
      "li",
      { "data-key": key, "data-move": key, style, is: { first: step > 1 && row.place === 1 } },
      h("b.place", {}, step > 1 && figures(row.place)),
      h("span.name-tag", {}, markOf(row, context), nameOf(row)),
      h("span.lane", {}, h("span.bar", {}, members(row, context))),
      h("b.total", {}, figures(points)),
      h("span.gained", {}, step > 0 && gain(row.gained)),
    );
  }
  const columns = Math.ceil(rows.length / ROWS_A_COLUMN);
  return h(
    "ol.bars",
    {
      style: { "--rows": Math.ceil(rows.length / columns) },
      is: { few: rows.length < 6, many: columns > 1 },
    },
    (step > 1 ? rows : [...rows].sort(asTheyStood)).map(bar),
  );
}

/** @type {(table: Table, words: string, won?: boolean) => Element} */
const myPlace = ({ mine, sides }, words, won = false) =>
  h(
    "div.my-place",
    { is: { won } },
    mine
      ? h(
          "p.medal",
          { "aria-hidden": "true" },
          mine.place === 1 && CROWN({ is: { crown: true } }),
          figures(mine.place),
        )
      : TROPHY(),
    phrase("h2", words),
    mine && phrase("p", t("Place {place} of {count}", { place: mine.place, count: sides })),
  );

/** @param {Row} row */
const pointsOf = ({ points }) => t("Points: {points}", { points });

/** @type {Scene} */
export const standings = {
  /** @type {(data: Standings, context: Context) => Child} */
  tv(data, context) {
    const { rows, sides } = data.table;
    const after = t("After game {number}", { number: data.games_played });
    const title = h("div", {}, phrase("h2", t("Standings")), phrase("p.pitch", after));
    return [
      h("div.night-heading", {}, TROPHY(), fitted("night-title", title), timeLeft(data)),
      rows.length ? bars(data, context) : phrase("p.nobody", t("No points yet")),
      sides > rows.length &&
        phrase("p.unlisted", t("and {count} more", { count: sides - rows.length })),
    ];
  },

  /** @type {(data: Standings, context: Context) => Child} */
  phone: ({ table, ...data }, { players }) =>
    h(
      "div.scrolls",
      {},
      myPlace(table, table.mine ? pointsOf(table.mine) : t("No points yet")),
      leaders(table, players, true),
      timeLeft({ table, ...data }),
    ),
};

/** @type {(row: Row, context: Context) => Element} */
function teamSheet({ seats }, { player }) {
  const named = seats.length > MOST_MEMBERS_NAMED ? seats.slice(0, MOST_MEMBERS_NAMED - 2) : seats;
  const count = seats.length - named.length;
  const more = count > 0 && phrase("span", t("and {count} more", { count }));
  return fitted(
    "team-sheet",
    h(
      "p.members",
      {},
      named.map((seat) => nameOf(player(seat))),
      more,
    ),
  );
}

/** @type {(rows: Row[], context: Context) => Element} */
function step(rows, context) {
  const [{ place, points, team }] = rows;
  const crowd = rows.length > MOST_ON_A_STEP; // the list beside it has their names
  /** @param {Row} row */
  const finisher = (row) =>
    h(
      "div.finisher",
      {},
      markOf(row, context),
      !crowd && nameOf(row),
      row.team > 0 && rows.length <= 2 && teamSheet(row, context),
    );
  return h(
    `div.step.place-${place}`,
    {
      style: { "--player": rows.length > 1 ? "var(--paper)" : colourOfRow(rows[0], context) },
      is: { shared: rows.length > 1, crowd, "of-a-team": team > 0 },
    },
    h("div.standing", {}, place === 1 && CROWN({ is: { crown: true } }), rows.map(finisher)),
    h(
      "div.block",
      {},
      h("b", {}, figures(place)),
      fitted("score", phrase("p", t("Points: {points}", { points }))),
    ),
  );
}

/** @type {(prize: Prize) => Element} */
const smallPrize = ({ award, title, who, value, meaning }) =>
  h(
    "li.prize",
    {},
    ROSETTES[award](),
    h("div", {}, phrase("h3", title), phrase("p.holder", who), phrase("p", `${value} ${meaning}`)),
  );

/** @type {(data: Finale, context: Context) => Child} */
function podium({ verdict, table, prizes }, context) {
  const steps = [1, 2, 3]
    .map((place) => table.rows.filter((row) => row.place === place))
    .filter((rows) => rows.length > 0);
  const named = steps.filter((rows) => rows.length <= MOST_ON_A_STEP).flat();
  const rows = table.rows.filter((row) => !named.includes(row)).slice(0, MOST_BESIDE);
  const rest = leaders({ rows, sides: table.sides - named.length, mine: null }, context.players);
  const chosen = context.screen.menu?.items.find((item) => item.selected);
  return [
    confetti(),
    headline(verdict),
    h(
      "div.final-places",
      {},
      h(
        "div.podium",
        { dir: "ltr" },
        steps.map((each) => step(each, context)),
      ),
      prizes.length > 0
        ? fitted("prizes", h("ul", {}, prizes.map(smallPrize)))
        : rows.length > 0 && fitted("others", rest),
    ),
    chosen && anyoneOnKeys(context.players) && phrase("p.under-the-cursor", chosen.label),
  ];
}

/** @type {(prize: Prize, context: Context) => Element} */
const ceremony = ({ award, title, seats, who, value, meaning, next_best }, { player }) =>
  h(
    "div.ceremony",
    { "data-key": award },
    h("div.rays", {}, ROSETTES[award]()),
    fitted(
      "citation",
      h(
        "div",
        {},
        phrase("h2", title),
        h(
          "p.holder",
          {},
          seats.slice(0, MOST_ON_A_STEP).map((seat) => badge(player(seat))),
          phrase("bdi", who),
        ),
        phrase("p.value", value),
        phrase("p.pitch", meaning),
        next_best && phrase("p.next-best", t("Next best. {result}", { result: next_best })),
      ),
    ),
  );

/** @param {string} words */
const suspense = (words) =>
  h("div.suspense", {}, h("div.rays", {}, TROPHY()), fitted("drum-roll", phrase("h2", words)));

/** @type {Scene} */
export const finale = {
  showsTheMenu: true,

  /** @type {(data: Finale, context: Context) => Child} */
  tv(data, context) {
    if (data.moment === "suspense") return suspense(t("And the winner is…"));
    return data.moment === "award" ? ceremony(data.prizes[0], context) : podium(data, context);
  },

  /** @type {(data: Finale, context: Context) => Child} */
  phone({ moment, verdict, table, prizes, leave }, { players }) {
    if (moment === "suspense") return suspense(t("And the winner is…"));
    const won = table.mine?.place === 1;
    return [
      won && confetti(),
      h(
        "div.scrolls",
        {},
        myPlace(table, won ? t("You won the night!") : verdict, won),
        table.mine && phrase("p.my-points", pointsOf(table.mine)),
        prizes.length > 0 && h("ul", {}, prizes.map(smallPrize)),
        leaders(table, players),
        leave && phrase("button.choice.primary", t("Back to the lobby"), does(leave)),
      ),
    ];
  },
};
