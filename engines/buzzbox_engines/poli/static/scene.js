// The Poli Have Come: a spice harbour at dusk. tv.js and phone.js draw its two sides.

import { t } from "/static/kit.js";

import { BOAT, PICTURES, SWAP } from "./art.js";
import { finaleStepsMs } from "./story.js";

export { tapped } from "./buttons.js";
export { phone, status } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

/** @param {Data} data */
export const finaleMs = (data) =>
  data.finale.length && finaleStepsMs(data).reduce((sum, ms) => sum + ms);

export const rules = () => [
  {
    art: BOAT(),
    words: t(
      "On your turn, ship three or more of one spice. More cards pay more, and one of each of the seven pays 30.",
    ),
  },
  {
    art: SWAP(),
    words: t(
      "On other turns, swap: tap a card of yours, then one in the sandbox. Taste chili, ginger or nori at any time.",
    ),
  },
  {
    art: PICTURES.poli(),
    words: t(
      "Play poli, boss or dog to raid. The others press its two pads with two fingers at once, and you rob the slowest.",
    ),
  },
  {
    art: PICTURES.dog(),
    words: t(
      "A raid may come in silence, as a small picture in your top corner. Do not guess: that locks your pads.",
    ),
  },
  {
    art: PICTURES.rainbow(),
    words: t(
      "A rainbow joins any one spice. When the deck runs out, every hand is shipped, and the most points wins.",
    ),
  },
];
