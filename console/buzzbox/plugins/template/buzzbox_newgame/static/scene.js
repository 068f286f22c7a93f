// Draws the game on the TV and on phones. Both are called again whenever the data changes.

import { buzzer, drawing, figures, h, headline, nameTag } from "/static/plugin.js";

/** @import { Child, Context } from "/static/plugin.js" */
/** @typedef {{ seat: number, score: number, taken: number | null }} Player */
/**
 * @typedef {object} Data What `describe` returns, in Python.
 * @property {number} round
 * @property {number} puffs
 * @property {boolean} popped
 * @property {boolean} may_take
 * @property {Player[]} players
 * @property {string} headline
 * @property {string} advice
 * @property {string} button
 */

const BALLOON = drawing(
  "0 0 100 100",
  `<path class="inked" fill="#ff7668" d="M50 86l-7 10h14z"/>
  <path class="inked" fill="#ff7668" d="M50 4c22 0 37 16 37 36 0 24-21 47-37 47S13 64 13 40C13 20 28 4 50 4z"/>
  <path fill="none" stroke="#fff8ec" stroke-width="5" stroke-linecap="round" d="M25 33q3-13 15-17"/>`,
);
const POP = drawing(
  "0 0 100 100",
  `<path class="inked" fill="#ffc93c" d="M50 4l10 23 23-12-7 24 21 11-22 9 8 25-23-11-10 23-10-23-24 10 9-24L3 49l22-10-7-24 23 12z"/>`,
);
const MEDAL = drawing(
  "0 0 100 100",
  `<circle class="inked" fill="#66e39a" cx="50" cy="50" r="42"/>
  <path stroke="#1b1640" stroke-width="12" stroke-linecap="round" d="M50 30v40M30 50h40"/>`,
);

export const rulePictures = { balloon: BALLOON, pop: POP, bonus: MEDAL };

/** @param {Data} data */
const sky = ({ round, puffs, popped }) =>
  h(
    "div.sky",
    {},
    h(
      "div.balloon",
      { "data-key": `${round} ${popped}`, is: { popped }, style: { "--puffs": puffs } },
      popped ? POP() : [BALLOON(), h("b", {}, figures(puffs))],
    ),
  );

/** @param {Player} player */
const gain = ({ taken }) => h("span.gain", { dir: "ltr" }, taken !== null && `+${figures(taken)}`);

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  /** @param {Player} each */
  const line = (each) =>
    h(
      "li",
      { is: { safe: each.taken !== null } },
      nameTag(context.player(each.seat)),
      gain(each),
      h("b", {}, figures(each.score)),
    );
  return [headline(data.headline, data.advice), sky(data), h("ul", {}, data.players.map(line))];
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, { me }) {
  const own = data.players.find(({ seat }) => seat === me?.seat);
  const label = own?.taken ? `+${figures(own.taken)}` : data.button;
  return [headline(data.headline), sky(data), h("div.keys", {}, buzzer(label, data.may_take))];
}

/** @type {(data: Data, context: Context) => Child} */
export function status({ players }, { me }) {
  return figures(players.find(({ seat }) => seat === me?.seat)?.score ?? 0);
}
