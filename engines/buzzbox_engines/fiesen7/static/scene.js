// Die fiesen 7: a gang's card table, which shows everything but the count and the turn.

import { t } from "/static/kit.js";

import { BACK, CARDS } from "./art.js";

export { phone, status } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

export const showsTheMenu = true;

/** @param {Data} data */
export const finaleMs = ({ phase }) => (phase === "over" ? 1800 : 0);

export const rules = () => [
  {
    art: CARDS.single(),
    words: t(
      "Take turns to flip a card and call the next number: 1 up to 7, back down to 1, and up again.",
    ),
  },
  {
    art: CARDS.double(),
    words: t(
      "A double counts twice, and skips the next player. Call both numbers, or tap out the second.",
    ),
  },
  {
    art: CARDS.phone(),
    words: t("For a phone, cough instead, and twice for two. The count still moves on."),
  },
  { art: CARDS.gun(), words: t("For a gun, say nothing and touch nothing. The count moves on.") },
  {
    art: BACK(),
    words: t(
      "Remember the count and whose turn it is. Slip or dawdle, and you take the pile. First out of cards wins.",
    ),
  },
];
