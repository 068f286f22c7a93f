// Kiri-ai: two samurai on a bridge at sunset. tv.js and phone.js draw it, round field.js.

import { h, phrase } from "/static/kit.js";

import { picture } from "./cards.js";
import { roundName } from "./words.js";

export { phone, tapped } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Card, Data } from "./data.js" */

/** @param {Data} data */
export const status = (data) => phrase("span", roundName(data));

/** @type {(card: Card, steps?: number) => () => Element} */
const example = (card, steps) => () =>
  h("span.kiri-ai.example", {}, picture({ card, steps, stance: "heaven" }, 0));

export const rulePictures = {
  duel: example("side"),
  cut: example("head"),
  block: example("block_high"),
  move: example("move", 1),
  lightning: example("lightning"),
  stance: example("rush", 0),
  strike: example("high"),
  special: example("counter"),
};
