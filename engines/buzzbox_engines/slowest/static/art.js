// The pictures of Last one loses.

import { drawing } from "/static/kit.js";

export const SNAIL = drawing(
  "0 8 104 72",
  `<g class="inked">
    <path fill="#c9ef7a" d="M4 72c14-2 18-10 30-10h34c6 0 6-8 6-16a11 11 0 0 1 22 0c0 20-8 30-26 30H6z"/>
    <path fill="none" d="M80 36l-4-14M90 36l4-14"/>
    <circle fill="#fff" cx="75" cy="19" r="6"/><circle fill="#fff" cx="94" cy="19" r="6"/>
    <circle fill="#ffa24a" cx="42" cy="40" r="27"/>
    <path fill="none" d="M42 41a5 5 0 1 1 8 4a12 12 0 1 1 2-18M82 50q4 4 8 0M76 20h.1M95 20h.1"/>
  </g>`,
);

export const DUCK = drawing(
  "0 0 104 90",
  `<g class="inked">
    <path fill="#ffd83f" d="M6 42c8 8 22 8 36 6l30-2c12 4 16 12 14 20-2 12-14 19-38 19C20 85 6 68 6 42z"/>
    <path fill="#ff8a3c" d="M80 26l20 4c-2 8-10 11-22 10z"/>
    <circle fill="#ffd83f" cx="63" cy="28" r="21"/>
    <path fill="#ffc020" d="M30 60c10 2 20 0 28-2 0 10-8 16-16 14s-11-6-12-12z"/>
    <circle fill="#1b1640" cx="69" cy="23" r="2"/>
  </g>`,
);

/** @param {string[]} lamps */
const lights = (lamps) =>
  drawing(
    "0 0 100 44",
    `<rect class="inked" fill="#3b3384" x="2" y="2" width="96" height="40" rx="12"/>` +
      lamps
        .map((fill, at) => `<circle fill="${fill}" cx="${21 + 29 * at}" cy="22" r="12"/>`)
        .join(""),
  );

export const RED_LIGHTS = lights(["#ff5470", "#ff5470", "#ff5470"]);
export const GREEN_LIGHTS = lights(["#66e39a", "#66e39a", "#66e39a"]);
export const ONE_LIGHT = lights(["#1b1640", "#ffc93c", "#1b1640"]);
