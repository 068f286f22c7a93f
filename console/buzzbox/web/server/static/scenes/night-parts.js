// What a night's scenes share with each other, with the lobby and with the host's page.

import {
  badge,
  does,
  drawing,
  emblem,
  figures,
  fitted,
  h,
  nameOf,
  phrase,
  signed,
  t,
} from "../kit.js";
import { coverArt } from "./parts.js";

/** @import { Attributes, Context, Player } from "../kit.js" */
/** @import { Listed, Programme, Row, Table } from "./night-data.js" */
/** @import { NightOffer } from "./data.js" */

const USUAL_MINUTES = 30;

export const TROPHY = drawing(
  "0 0 120 120",
  `<path fill="none" stroke="#1b1640" stroke-width="15" d="M33 26H15c0 20 7 29 25 32m47-32h18c0 20-7 29-25 32"/>
  <path fill="none" stroke="#f5a623" stroke-width="7" d="M33 26H15c0 20 7 29 25 32m47-32h18c0 20-7 29-25 32"/>
  <path class="inked" fill="#f5a623" d="M53 70h14v14l11 12H42l11-12z"/>
  <path class="inked" fill="#ffc93c" d="M30 12h60v30c0 20-13 33-30 33S30 62 30 42z"/>
  <path fill="none" stroke="#fff8ec" stroke-width="5" stroke-linecap="round" d="M39 22v19"/>
  <path class="inked" fill="#ff7668" d="M62 25l5 10.5 11.5 1.5-8.5 8 2.2 11.5L62 51l-10.2 5.5L54 45l-8.5-8L57 35.5z"/>
  <rect class="inked" fill="#5cc8ff" x="32" y="96" width="56" height="17" rx="5"/>
  <path fill="#fff8ec" d="M12 72l3 8 8 3-8 3-3 8-3-8-8-3 8-3zm95-4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM106 1l2 5 5 2-5 2-2 5-2-5-5-2 5-2z"/>`,
);

/** @type {(night: NightOffer | null, id: string | undefined) => boolean} */
export const isTheNights = (night, id) => id === night?.entry || id === night?.resume;

/**
 * The night in the lobby. On the TV it may have the `cursor`, and elsewhere it is `live` to touch.
 * @type {(night: NightOffer, options: { cursor?: string, live?: boolean }) => Element}
 */
export function banner({ entry, lengths, resume }, { cursor, live }) {
  /** @type {(id: string, words: string, is: Record<string, unknown>) => Element} */
  const way = (id, words, is) =>
    phrase(live ? "button.way.push" : "p.way", words, {
      ...(live ? does(id) : { "aria-current": id === cursor && "true" }),
      "data-key": id,
      is,
    });
  const words = h(
    "div.night-words",
    {},
    phrase("h2", t("Play a night")),
    phrase("p", t("Short games, points and a winner")),
  );
  const ways = h(
    "div.ways",
    {},
    resume && way(resume, t("Resume the night"), { resume: true, primary: true }),
    lengths.map(([minutes, id]) =>
      way(id, t("{minutes} min", { minutes }), { primary: !resume && minutes === USUAL_MINUTES }),
    ),
  );
  return h(
    "div.night-banner",
    { "aria-current": cursor === entry && "true" },
    TROPHY(),
    live ? [words, ways] : [fitted("night-billing", words), fitted("night-ways", ways)],
  );
}

/** @type {(row: Row, context: Pick<Context, "player" | "team">) => string} */
export const colourOfRow = ({ team, seats }, context) =>
  team ? context.team(team).colour : context.player(seats[0]).colour;

/** @type {(row: Row, context: Pick<Context, "player">) => Element} */
export const markOf = ({ team, seats }, { player }) =>
  team ? emblem(team) : badge(player(seats[0]));

/**
 * The standings as a list. A phone in a crowd knows the leaders' names, and not their badges.
 * @type {(table: Table, players: Player[], gains?: boolean) => Element}
 */
export function leaders({ rows, sides, mine }, players, gains = false) {
  /** @param {Row} row */
  const isMine = (row) => row.seats[0] === mine?.seats[0];
  const listed = mine && !rows.some(isMine) ? [...rows, mine] : rows;
  /** @param {Row} row */
  function line(row) {
    const player = players.find(({ seat }) => seat === row.seats[0]);
    return h(
      "li",
      { is: { mine: isMine(row) } },
      h("b", {}, figures(row.place)),
      h("span.name-tag", {}, row.team ? emblem(row.team) : player && badge(player), nameOf(row)),
      h("span.score", {}, gains && gain(row.gained), figures(row.points)),
    );
  }
  const count = sides - listed.length;
  const more = count > 0 && phrase("li.unlisted", t("and {count} more", { count }));
  return h("ol.placings", {}, listed.map(line), more);
}

/** @param {number} points */
export const gain = (points) => points > 0 && h("span.night-gain", { dir: "ltr" }, signed(points));

/**
 * Tonight's list, for someone who may change it.
 * @param {Programme} programme
 */
export function listEditor({ games, votes, toggle_votes }) {
  /** @type {(id: string, on: boolean, attributes: Attributes, words?: string) => Element} */
  const toggle = (id, on, attributes, words) =>
    h(
      "button.night-switch",
      { ...does(id), role: "switch", "aria-checked": String(on), ...attributes },
      words,
    );
  /** @param {Listed} game */
  function line({ cover, form, is_on, is_next, toggle: id, play_next }) {
    const name = `${cover.title}: ${form}`;
    return h(
      "li",
      { "data-key": id, is: { off: !is_on } },
      coverArt(cover),
      h("div", {}, phrase("h3", cover.title), phrase("p", form)),
      toggle(id, is_on, { "aria-label": name }),
      phrase("button.play-next", is_next ? t("It is next") : t("Play it next"), {
        ...does(play_next),
        is: { primary: is_next },
      }),
    );
  }
  return h(
    "div.night-editor",
    {},
    toggle(toggle_votes, votes, { is: { worded: true } }, t("The players vote on each game")),
    h("ul", {}, games.map(line)),
  );
}
