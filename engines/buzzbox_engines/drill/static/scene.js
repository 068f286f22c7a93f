// The counting drills: a frog who counts, and a rocket that the class fills with stars.

import { drawing, figures } from "/static/kit.js";

import { BEE, CHOICES_SIGN, DUCK, FROG, HAND, STAR } from "./art.js";

export { pad, phone, status, tapped, typed } from "./tablet.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

const FINALE_MS = 9000;

/** @param {Data} data */
export const finaleMs = ({ phase }) => (phase === "over" ? FINALE_MS : 0);

/**
 * A count on tiles, of which one is picked out.
 * @type {(numbers: (number | string)[], marked: number) => () => Element}
 */
const tiles = (numbers, marked) => {
  /** @type {(number: number | string, at: number) => string} */
  const tile = (number, at) => `
    <rect class="inked" x="${4 + 48 * at}" y="4" width="44" height="60" rx="9"
      fill="${at === marked ? "#ffc93c" : "#fff8ec"}"/>
    <text x="${26 + 48 * at}" y="49" font-size="42" font-weight="900" text-anchor="middle"
      fill="#1b1640">${typeof number === "number" ? figures(number) : number}</text>`;
  /** @type {ReturnType<typeof drawing> | undefined} Made late, since figures need the language. */
  let made;
  return () => (made ??= drawing("0 -36 196 104", numbers.map(tile).join("")))();
};

export const rulePictures = {
  count: tiles([1, 2, 3, "?"], 3),
  missing: tiles([4, 5, "?", 7], 2),
  spot: tiles([4, 5, 6, 8], 3),
  bounce: tiles([5, 6, 7, 6], 2),
  fizz: BEE,
  things: DUCK,
  choices: CHOICES_SIGN,
  hand: HAND,
  frog: FROG,
  star: STAR,
};
