// The duel's small pictures, and the marks that go with a samurai's poses.

import { drawing } from "/static/kit.js";

import { FRAME } from "./samurai.js";

/** @type {(fill: string, path: string) => string} */
const inked = (fill, path) => `<path class="inked" fill="${fill}" d="${path}"/>`;

/** @param {string} path */
const trail = (path) => drawing(FRAME, `<path class="trail" d="${path}"/>`);

/** @param {number} y */
const shield = (y) =>
  drawing(FRAME, inked("#5cc8ff", `M72 ${y - 26}l22 8q2 30-22 44q-24-14-22-44z`));

/** @param {string} path */
const arrow = (path) => drawing(FRAME, inked("#66e39a", path));

/**
 * What is drawn behind a pose: a blade's trail, a shield at a block's height, or an arrow.
 * @type {Record<string, ReturnType<typeof drawing>>}
 */
export const MARKS = {
  head: trail("M20-192q96-8 124 58l-42 6q-16-50-82-64z"),
  side: trail("M-30-100q150-36 184 20q4 34-110 42q76-16 68-38q-16-30-142-24z"),
  leg: trail("M60-100q84 22 90 74q-14 22-90 24q52-12 52-28q-4-42-52-70z"),
  kesa: trail("M10-186q176 26 122 178l-34-18q50-112-88-160z"),
  zan_tetsu: trail("M40-2q168-44 68-176l-18 36q66 84-50 140z"),
  lightning: drawing(FRAME, inked("#ffc93c", "M128-186l-52 70h28l-22 62 72-86h-32l34-46z")),
  block_high: shield(-134),
  block_side: shield(-80),
  block_low: shield(-28),
  counter: drawing(
    FRAME,
    inked("#5cc8ff", "M104-112H76a30 30 0 0 1 0-60h10v-12l26 20-26 20v-12H76a14 14 0 0 0 0 28h28z"),
  ),
  dodge: drawing(FRAME, `<path class="trail" d="M100-50Q30-4-60-12Q30 16 104-24z"/>`),
};

/** These go on cards only: on the field, the samurai is seen to move. */
export const ARROWS = {
  forward: arrow("M52-34h28v-14l28 25-28 25v-14H52z"),
  back: arrow("M-52-86h-22v-14l-28 25 28 25v-14h22z"),
  charge: arrow("M-92-126l30 26-30 26v-16l10-10-10-10zM-62-126l30 26-30 26v-16l10-10-10-10z"),
  either: arrow("M46-30h26v-12l26 21-26 21v-12H46zM-46-30h-22v-12l-26 21 26 21v-12h22z"),
  change: arrow("M76-160l22 28H85v50h13l-22 28-22-28h13v-50H54z"),
};

export const STANCE_SIGNS = {
  heaven: drawing(
    "0 0 40 40",
    `<circle fill="#5cc8ff" cx="20" cy="20" r="20"/>
    <path fill="#fff" d="M12 28a6 6 0 0 1-1-12a8 8 0 0 1 16-1a6 6 0 0 1 1 13z"/>`,
  ),
  earth: drawing(
    "0 0 40 40",
    `<circle fill="#e8a860" cx="20" cy="20" r="20"/>
    <path fill="#5a3020" d="M6 29l11-19 6 10 3-4 8 13z"/>`,
  ),
};

export const LOCK = drawing(
  "0 0 40 44",
  `<path fill="none" stroke="#1b1640" stroke-width="9" d="M11 20v-6a9 9 0 0 1 18 0v6"/>
  <path fill="none" stroke="#fff8ec" stroke-width="3.5" d="M11 20v-6a9 9 0 0 1 18 0v6"/>
  ${inked("#ffc93c", "M4 19h32v23H4zM20 28v6")}`,
);

export const TICK = drawing("0 0 40 40", `<path class="stroke" d="M7 21l9 10L34 9"/>`);

/** The crest on the back of every card. */
export const CREST = drawing(
  "0 0 60 60",
  `<g fill="none" stroke="#ffc93c" stroke-linecap="round">
    <circle stroke-width="3" cx="30" cy="30" r="27"/>
    <path stroke-width="4" d="M17 45L44 16M43 45L16 16M18 36l8 7M42 36l-8 7"/>
  </g>`,
);

/** The edge of a cut, as it flies over the spaces that it reaches. */
export const WAVE = drawing(
  "0 0 40 80",
  `<path class="inked cloth" stroke-width="3" d="M4 2q68 38 0 76q32-38 0-76z"/>`,
);

const STAR =
  "M50 2l11 20 22-9-4 23 20 12-20 14 6 23-23-7-12 20-12-20-23 8 6-24L1 50l20-13-5-23 23 8z";
export const WOUND = drawing("0 0 100 100", inked("#d81e48", STAR));
export const SPARK = drawing("0 0 100 100", inked("#fff3b0", STAR));
