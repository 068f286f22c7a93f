// Kiri-ai: two samurai on a bridge at sunset. tv.js and phone.js draw it, round field.js.

import { h, phrase, t } from "/static/kit.js";

import { picture } from "./cards.js";
import { roundName } from "./words.js";

export { phone, tapped } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Card, Data } from "./data.js" */

/** @param {Data} data */
export const status = (data) => phrase("span", roundName(data));

/** @type {(card: Card, words: string, steps?: number) => { art: Element, words: string }} */
const rule = (card, words, steps) => ({
  art: h("span.kiri-ai.example", {}, picture({ card, steps, stance: "heaven" }, 0)),
  words,
});

export const rules = () => [
  rule(
    "move",
    t(
      "Both choose in secret, then the cards turn over. Moves come first, then blows. The last samurai standing wins.",
    ),
    1,
  ),
  rule(
    "head",
    t(
      "With five cards in hand, play one. A cut hits from up to 3 spaces away. A block stops only the cut at its own height.",
    ),
  ),
  rule(
    "lightning",
    t("Lightning hits twice, and Dodge escapes anything. Each works once, and your foe is told."),
  ),
  rule(
    "rush",
    t(
      "With stances, play two cards in order. Sword up is Heaven, and sword down is Earth. Most strikes need one of them, and an exact distance.",
    ),
    0,
  ),
  rule(
    "counter",
    t(
      "With stances, your second card is locked next round, two hits at once cancel, and your secret special works once.",
    ),
  ),
];
