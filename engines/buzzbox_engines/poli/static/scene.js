// The Poli Have Come: a spice harbour at dusk. tv.js and phone.js draw its two sides.

import { CROWN } from "/static/kit.js";

import { BOAT, FINGER, PICTURES, SWAP } from "./art.js";
import { finaleStepsMs } from "./story.js";

export { tapped } from "./buttons.js";
export { phone, status } from "./phone.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

/** @param {Data} data */
export const finaleMs = (data) =>
  data.finale.length && finaleStepsMs(data).reduce((sum, ms) => sum + ms);

export const rulePictures = {
  ship: BOAT,
  swap: SWAP,
  raid: PICTURES.poli,
  rob: FINGER,
  dog: PICTURES.dog,
  end: CROWN,
};
