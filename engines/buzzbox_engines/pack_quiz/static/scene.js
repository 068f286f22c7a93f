// A quiz with a pack: the questions on the TV, the answers on phones, and the marking for a host.

import { CROWN, inPoints, phrase, t, TICK } from "/static/kit.js";

import { BUZZER, CARDS, HEART, HOURGLASS, PHONE, SPEECH, TARGET } from "./art.js";
import { score } from "./parts.js";

export { tapped, typed } from "./entry.js";
export { host } from "./host.js";
export { pad, phone } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Child } from "/static/kit.js" */
/** @import { Data } from "./data.js" */

export const rulePictures = {
  cards: CARDS,
  buzzer: BUZZER,
  phone: PHONE,
  speech: SPEECH,
  tick: TICK,
  target: TARGET,
  heart: HEART,
  hourglass: HOURGLASS,
  crown: CROWN,
};

/** @type {(data: Data) => Child} */
export function status({ contestant: me, lives }) {
  if (!me) return null;
  if (lives) return score(me.points, lives);
  return phrase("span", t("Points: {points}", { points: inPoints(me.points) }));
}
