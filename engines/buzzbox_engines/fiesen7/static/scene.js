// Die fiesen 7: a gang's card table, which shows everything but the count and the turn.

import { figures, h } from "/static/kit.js";

import { BACK, CARDS } from "./art.js";

export { pad, phone, status } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

export const showsTheMenu = true;

/** @param {Data} data */
export const finaleMs = ({ phase }) => (phase === "over" ? 1800 : 0);

/** @type {(...cards: Element[]) => Element} */
const fan = (...cards) => h("span.fiesen7.fan", { dir: "ltr" }, cards);

export const rulePictures = {
  count: () =>
    h(
      "svg.art.fiesen7.up-and-down",
      { viewBox: "0 0 144 100", "aria-hidden": "true" },
      [1, 2, 3, 4, 5, 6, 7, 6, 5, 4].map((number, at) =>
        h(
          "text",
          { x: 9 + 14 * at, y: 108 - 12 * number, is: { peak: number === 7 } },
          figures(number),
        ),
      ),
    ),
  single: () => fan(BACK(), CARDS.single()),
  phone_and_gun: () => fan(CARDS.phone(), CARDS.gun()),
  double: () => fan(CARDS.double(), CARDS.double_phone()),
  pile: () => fan(BACK(), BACK()),
};
