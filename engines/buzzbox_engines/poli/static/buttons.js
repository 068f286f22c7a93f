// The phone's buttons, and what it remembers of the last tap.

import { does, h, phrase, taps } from "/static/kit.js";

/** @import { Attributes, Context } from "/static/kit.js" */
/** @import { Card, Data } from "./data.js" */

/**
 * @typedef {object} Reach A tap on the sandbox.
 * @property {number} place
 * @property {"sent" | "too soon" | "nothing to give"} outcome
 * @property {number} afterMove The number of the last move that the player had seen.
 *
 * @typedef {object} Local What the player has tapped. Each tap replaces all of it.
 * @property {Card} [chosen] From the hand.
 * @property {number} [way] Which of the ways to ship it.
 * @property {"peek" | "names" | "shipments"} [list] That is open.
 * @property {Reach} [reach]
 */

/** @type {(local: Local) => Attributes} */
export const choosing = taps;

/** @type {(value: Local, data: Data, context: Context) => void} */
export function tapped(value, _data, { local }) {
  local.tapped = value;
  local.taps = (local.taps ?? 0) + 1;
}

/** @type {(attributes: Attributes, words: string, detail?: string | null, art?: Element) => Element} */
export const button = (attributes, words, detail, art) =>
  h(
    "button.push.use",
    { "data-key": words, ...attributes },
    art,
    h("span", {}, phrase("span", words), detail && phrase("small", detail)),
  );

/** @param {string} action */
export const playing = (action) => ({ ...does(action), ...choosing({}) });
