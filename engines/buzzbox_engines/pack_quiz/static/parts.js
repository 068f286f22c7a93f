// What the TV, the phones and the host's page all draw: choices, scores, times and names.

import {
  badge,
  figures,
  fitted,
  h,
  hearts,
  inPoints,
  listed,
  phrase,
  t,
  widthOf,
} from "/static/kit.js";

import { SHAPES } from "./art.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Asked, Data, Group, Style } from "./data.js" */

const LETTERS = "ABCDEF";
const MOST_HEARTS = 5;
const NO_PLACE_TO_BREAK = /[^\s\u3000-\u9fff]{18}/;

/** @param {Style} style */
export const aim = (style) =>
  ({
    everyone: t("Everyone answers at once. The quicker you are right, the more you score."),
    buzz: t("Buzz as soon as you know. A wrong answer costs points."),
    closest: t("Guess the number. The closest guesses score."),
    "last-one-out": t("A wrong answer costs a life. If all are right, the slowest loses one."),
  })[style];

/** @param {Data} data */
export const progress = ({ number, length }) =>
  t("Question {number} of {length}", { number, length });

/**
 * A pack's own words, or a player's. Only a word that could never fit is broken.
 * @type {(tagAndClasses: string, text: string) => Element}
 */
export const quoted = (tagAndClasses, text) =>
  phrase(tagAndClasses, text, { is: { unbroken: NO_PLACE_TO_BREAK.test(text) } });

/** @param {Asked} asked */
export const soFar = ({ text, is_whole }) => (is_whole ? text : `${text}…`);

/**
 * How long the longest of some texts is, as a class, so that all start at one size.
 * @param {string[]} texts
 */
export function lengthOf(texts) {
  const width = Math.max(...texts.map(widthOf));
  return width <= 14 ? "terse" : width <= 32 ? "brief" : width <= 64 ? "long" : "wordy";
}

/**
 * A choice, in the colour, shape and letter of its place.
 * @type {(tag: string, at: number, text: string, attributes?: Attributes, end?: Child) => Element}
 */
export const tile = (tag, at, text, attributes = {}, end = null) =>
  h(
    `${tag}.option.option-${at}`,
    { "data-key": at, ...attributes },
    h("span.emblem", {}, SHAPES[at](), h("b", {}, LETTERS[at])),
    fitted("label", quoted("p", text)),
    end,
  );

/** @param {number} us */
export const inSeconds = (us) => figures((us / 1e6).toFixed(us < 100_000 ? 3 : 2));

/**
 * Points, or where each began with some `lives`, hearts.
 * @type {(points: number, lives: number, justLost?: number) => Element}
 */
export function score(points, lives, justLost = 0) {
  if (!lives) return h("b.points", { dir: "ltr" }, inPoints(points));
  if (points <= MOST_HEARTS) return hearts(points, Math.max(points, lives), justLost);
  return h("b.points", { dir: "ltr" }, hearts(1, 1), figures(points));
}

/**
 * In a class a seat goes by its pupil's name, on a page that may know it.
 * @type {(context: Context, nameAt: (seat: number) => string | null | undefined) => Context}
 */
export const withPupils = (context, nameAt) => ({
  ...context,
  player(seat) {
    const player = context.player(seat);
    return { ...player, name: nameAt(seat) ?? player.name };
  },
});

/** @type {(group: Group, context: Context) => string} */
export const named = ({ seats, size }, { player }) =>
  size > seats.length ? t("{count} players", { count: size }) : listed(seats.map(player));

/**
 * A group's badges. If they do not all fit, the last places count the rest.
 * @type {(group: Group, room: number, context: Context) => Element}
 */
export function faces({ seats, size }, room, { player }) {
  const shown = size > room ? seats.slice(0, Math.floor(room / 2)) : seats;
  const more = size - shown.length;
  return h(
    "div.faces",
    {},
    shown.map((seat) => badge(player(seat), { "data-key": seat })),
    more > 0 && h("b.others", { dir: "ltr" }, `+${figures(more)}`),
  );
}
