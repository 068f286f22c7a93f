// A quiz with a pack: the questions on the TV, the answers on phones, and the marking for a host.

import { inPoints, phrase, t, TICK } from "/static/kit.js";

import { BUZZER, CARDS, HEART, TARGET } from "./art.js";
import { aim, score } from "./parts.js";

export { tapped, typed } from "./entry.js";
export { host } from "./host.js";
export { phone } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Child } from "/static/kit.js" */
/** @import { Data } from "./data.js" */

export const rules = () => [
  { art: CARDS(), words: t("The big screen asks, and you answer here. There are four styles.") },
  { art: TICK(), words: aim("everyone") },
  { art: BUZZER(), words: aim("buzz") },
  { art: TARGET(), words: aim("closest") },
  { art: HEART(), words: aim("last-one-out") },
];

/** @type {(data: Data) => Child} */
export function status({ contestant: me, lives }) {
  if (!me) return null;
  if (lives) return score(me.points, lives);
  return phrase("span", t("Points: {points}", { points: inPoints(me.points) }));
}
