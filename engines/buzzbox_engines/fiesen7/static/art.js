// The pictures of Die fiesen 7: a gang, put together from a few parts.

import { drawing } from "/static/kit.js";

/** @import { Card } from "./data.js" */

/** @type {(x: number, y: number, scale: number, ...parts: string[]) => string} */
const placed = (x, y, scale, ...parts) =>
  `<g transform="translate(${x} ${y}) scale(${scale})">${parts.join("")}</g>`;

// Each part is drawn round a face whose middle is at 0, 0.

/** @type {(cloth: string, tie: string) => string} */
const suit = (cloth, tie) => `
  <path fill="${cloth}" d="M-38 60c0-26 8-36 26-40h24c18 4 26 14 26 40z"/>
  <path fill="#fff" d="M-13 20h26L0 56z"/>
  <path fill="${tie}" stroke-width="2" d="M-4 28h8l-2 5 3 10-5 13-5-13 3-10z"/>
  <path fill="none" stroke-width="2" d="M-18 23l-5 12 7 2-3 5L0 58l19-16-3-5 7-2-5-12"/>`;

/** @type {(felt: string, band: string) => string} */
const fedora = (felt, band) => `
  <g transform="rotate(-6)">
    <path fill="${felt}" d="M-22-17l4-24q2-6 9-4l9 3 9-3q7-2 9 4l4 24z"/>
    <path fill="${band}" d="M-22-17l1.5-10h41l1.5 10z"/>
    <path fill="${felt}" d="M-37-19q37 4 74 0-4 10-37 9t-37-9z"/>
  </g>`;

const BOSS = `${suit("#51489e", "#ff5470")}
  <path fill="#f6c39a" d="M-22-4c-9-2-8 11-2 11-2 14 8 21 24 21s26-7 24-21c6 0 7-13-2-11v-12h-44z"/>
  <path fill="#1b1640" d="M-19-6h38q0 10-8 10T2-4h-4q-1 8-9 8t-8-10z"/>
  <path fill="none" stroke="#fff" stroke-width="1.5" d="M-14 0l4-4M8 0l4-4"/>
  <path fill="#fff" stroke-width="2" d="M-12 15q13 3 26-3-3 11-14 11-8 0-12-8z"/>
  <path fill="#ffc93c" stroke-width="1.5" d="M3 16l6-1v5l-6 2z"/>
  <path fill="#eb9d78" stroke-width="2" d="M-3 4c-7 8 13 8 6 0"/>
  ${fedora("#3b3384", "#ff5470")}`;

const WEASEL = `${suit("#2f9e6e", "#ffc93c")}
  <path fill="#c98a5e" d="M-19-16v18c0 16 11 27 19 27s19-11 19-27v-18z"/>
  <path fill="#fff" stroke-width="2" d="M-15-5l12 2q-1 7-6 7t-6-9zM15-5L3-3q1 7 6 7t6-9z"/>
  <path stroke-width="4.5" d="M-7-1h.1M11-1h.1"/>
  <path fill="#1b1640" stroke-width="2" d="M0 10c-8-3-10 7-21 0 3 11 17 9 21 4 4 5 18 7 21-4-11 7-13-3-21 0z"/>
  <path fill="none" stroke-width="2" d="M-4 22q5 2 9-1"/>
  ${fedora("#fff8ec", "#2f9e6e")}`;

const RECEIVER = `
  <path fill="none" stroke-width="2.5" d="M22 36c-8 10 8 12 6 5s-12 11-2 12c8 0 2-9-3 0l-1 6"/>
  <path fill="#ff4560" d="M24-23c28 0 28 62-2 62l-3-15c15 0 15-31 3-31z"/>
  <path fill="#ff4560" d="M27-25c-12-5-16 19-5 21zM25 41c-13 5-19-17-7-20z"/>
  <rect fill="#fff" stroke-width="2.5" x="28" y="0" width="20" height="17" rx="7"/>
  <path stroke-width="2" d="M30 6h8M30 11h8"/>`;

const PISTOL = `
  <path fill="none" d="M-2 8v6q0 8 9 8h10"/>
  <path fill="#b5683a" d="M14-2h17c8 10 10 22 10 34H22c0-12-3-20-10-24z"/>
  <path fill="#aab4d4" d="M22-14l8-9 5 4-6 9zM-36-14l3-7h5v7z"/>
  <path fill="#dfe6fa" d="M-40-14h62q9 2 10 14L14 10H-8V0h-32z"/>
  <rect fill="#aab4d4" x="-9" y="-17" width="25" height="23" rx="5"/>
  <path fill="none" stroke-width="2" d="M-4-9h14M-4-2h14M9 10q0 5-4 7M31 21h.1"/>
  <rect fill="#aab4d4" x="-43" y="-17" width="7" height="20" rx="3"/>`;

/** @type {(colour: string, ...figures: string[]) => ReturnType<typeof drawing>} */
const card = (colour, ...figures) =>
  drawing(
    "0 0 100 140",
    `<g class="inked">
      <rect fill="#fff8ec" stroke-width="3" x="1.5" y="1.5" width="97" height="137" rx="10"/>
      <rect fill="${colour}" stroke="none" x="7" y="7" width="86" height="126" rx="6"/>
      <circle fill="#fff6" stroke="none" cx="50" cy="58" r="40"/>
      <g stroke-width="3">${figures.join("")}</g>
    </g>`,
  );

/** Each kind has a colour as well as a picture, to be known at a glance. */
export const CARDS = /** @satisfies {Record<Card, unknown>} */ ({
  single: card("#ffd65c", placed(50, 66, 1.1, BOSS)),
  double: card("#9cf0c0", placed(64, 44, 0.74, WEASEL), placed(37, 87, 0.76, BOSS)),
  phone: card("#7fd4ff", placed(44, 74, 0.96, BOSS, RECEIVER)),
  double_phone: card(
    "#b9a4ff",
    placed(59, 41, 0.68, WEASEL, RECEIVER),
    placed(36, 89, 0.72, BOSS, RECEIVER),
  ),
  gun: card(
    "#ff8f8f",
    placed(50, 50, 0.86, WEASEL),
    `<g transform="rotate(10 50 100)">${placed(51, 95, 0.98, PISTOL)}</g>`,
  ),
});

const EMBLEM = `<path fill="#ffc93c" d="M-20 0l3-16q2-6 9-4l8 3 8-3q7-2 9 4l3 16zM-37 6q37 4 74 0-4 12-37 11T-37 6z"/>`;

export const BACK = drawing(
  "0 0 100 140",
  `<rect class="inked" fill="#fff8ec" x="2" y="2" width="96" height="136" rx="10"/>
  <rect fill="#8e2c55" x="8" y="8" width="84" height="124" rx="6"/>
  <path fill="none" stroke="#ffc93c" stroke-width="2" d="M50 16l35 54-35 54-35-54z"/>
  ${placed(50, 70, 0.62, EMBLEM)}`,
);

export const HAT = drawing("-38 -22 76 42", EMBLEM);

/** @param {string} face */
const mobster = (face) =>
  drawing(
    "-42 -48 84 96",
    `<g class="inked"><g stroke-width="3">
      <path class="own" d="M-36 48c0-18 8-25 24-28h24c16 3 24 10 24 28z"/>
      <path fill="#fff" d="M-12 22h24L0 48z"/>
      <path fill="#1b1640" d="M-2 30h4l1 9-3 7-3-7z"/>
      <rect class="own" x="-24" y="-18" width="48" height="45" rx="20"/>
      ${face}${fedora("#5a50b0", "#fff8ec")}
    </g></g>`,
  );

const SLY_EYES = `<path fill="#fff" stroke-width="2" d="M-16-3l13 2q-1 8-7 8t-6-10zM16-3L3-1q1 8 7 8t6-10z"/>
  <path stroke-width="5" d="M-8 1h.1M11 1h.1"/>`;

/** A player, in their own colour. */
export const MOBSTERS = {
  calm: mobster(`${SLY_EYES}<path fill="none" d="M-7 16q9 4 16-3"/>`),
  talking: mobster(`${SLY_EYES}<ellipse fill="#1b1640" cx="2" cy="16" rx="6" ry="5"/>`),
  caught:
    mobster(`<path fill="#fff" stroke-width="2" d="M-9-6a7 7 0 1 0 .1 0zM9-6a7 7 0 1 0 .1 0z"/>
    <path fill="none" d="M-9 1h.1M9 1h.1M-10 18q3-5 7-1t7 0 6 1"/>
    <path fill="#bfeaff" stroke-width="2" d="M32-8c8 11 5 15 0 15s-8-4 0-15z"/>`),
  glad: mobster(`<path fill="none" d="M-15 2q5-7 10 0M5 2q5-7 10 0"/>
    <path fill="#fff" d="M-13 10h26q-2 11-13 11t-13-11z"/>`),
};

/** @type {(colour: string, path: string) => ReturnType<typeof drawing>} */
const sign = (colour, path) =>
  drawing(
    "0 0 40 40",
    `<g class="inked"><circle fill="${colour}" stroke-width="3" cx="20" cy="20" r="18"/>
    <path fill="none" d="${path}"/></g>`,
  );

export const TICK = sign("#66e39a", "M11 21l6 6 12-13");
export const CROSS = sign("#ff7668", "M13 13l14 14m0-14L13 27");
export const CLOCK = sign("#ff7668", "M20 9v12l8 4");
export const ARROW = drawing(
  "0 0 40 40",
  `<path class="inked" fill="#ffc93c" d="M4 14h15V5l17 15-17 15v-9H4z"/>`,
);
