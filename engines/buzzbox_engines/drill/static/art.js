// The pictures of the counting drills. Whatever can be counted fills a square of 100.

import { drawing } from "/static/kit.js";

/** @param {string} markup */
const inked = (markup, viewBox = "0 0 100 100") =>
  drawing(viewBox, `<g class="inked">${markup}</g>`);

export const STAR_PATH = "M50 6l14 27 30 5-21 22 5 31-28-14-28 14 5-31L6 38l30-5z";

export const STAR = inked(`<path fill="#ffc93c" d="${STAR_PATH}"/>
  <path fill="none" d="M41 46v4M59 46v4M42 60q8 8 16 0"/>`);

/** @param {string} eyes */
const frog = (eyes) =>
  inked(`<path fill="#43bd62" d="M26 92C2 92 4 60 26 66h48c22-6 24 26 0 26z"/>
  <ellipse fill="#7be07a" cx="50" cy="71" rx="25" ry="21"/>
  <ellipse fill="#eaffc9" stroke="none" cx="50" cy="77" rx="14" ry="12"/>
  <path fill="#7be07a" d="M18 31a15 15 0 1 1 28-10h8a15 15 0 1 1 28 10c12 18-5 32-32 32S6 49 18 31zM22 95q2-10 11-9t9 9zM58 95q0-8 9-9t11 9z"/>
  <path stroke="#ff9db0" stroke-width="9" d="M24 45h.1M76 45h.1"/>
  <path fill="none" d="M35 44q15 14 30 0"/>${eyes}`);

export const FROG = frog(`<path stroke="#fff" stroke-width="18" d="M31 23h.1M69 23h.1"/>
  <path stroke-width="9" d="M33 24h.1M69 24h.1"/>`);
export const DOZING_FROG = frog(`<path fill="none" d="M24 23q7 7 14 0M62 23q7 7 14 0"/>`);

export const DUCK = inked(`
  <path fill="#ffd83f" d="M6 48c8 8 20 8 34 6l30-2c11 4 15 12 13 20-2 12-14 19-36 19C20 91 6 74 6 48z"/>
  <path fill="#ff8a3c" d="M76 29l20 5c-2 8-10 11-22 10z"/>
  <circle fill="#ffd83f" cx="59" cy="32" r="22"/>
  <path fill="#ffb820" d="M28 66c10 2 20 0 28-2 0 10-8 16-16 14s-11-6-12-12z"/>
  <path stroke-width="7" d="M65 28h.1"/>`);

const FISH = inked(`
  <path fill="#ff6b4a" d="M28 50L6 28q6 22 0 44zM38 28q8-20 28-6zM44 74q6 16 18 4z"/>
  <path fill="#ffa24a" d="M20 50c14-38 62-38 76 0-14 38-62 38-76 0z"/>
  <path fill="#fff8ec" d="M44 25q-8 25 0 50l12 3q-9-28 0-56z"/>
  <path stroke-width="8" d="M75 43h.1"/><path fill="none" d="M76 58q5 4 10-1"/>`);

export const BEE = inked(`
  <path fill="#fff" d="M46 40C16 26 30 0 46 12q6 8 4 26C52 4 84 10 72 28q-6 8-18 12z"/>
  <path d="M16 62H5"/><ellipse fill="#ffd83f" cx="54" cy="62" rx="39" ry="28"/>
  <path fill="#1b1640" d="M30 41q-6 21 0 42l6 3q-6-24 0-48zM50 35q-6 27 0 54h6q-6-27 0-54z"/>
  <path stroke-width="8" d="M76 55h.1"/><path fill="none" d="M72 69q6 5 12-1"/>`);

// Neither it nor the strawberry has spots, which a child might count as well.
const RABBIT = inked(`
  <path fill="#fff" d="M30 46C14 6 44-8 46 40h8C56-8 86 6 70 46c24 16 18 48-20 48S6 62 30 46z"/>
  <path stroke="#ff9db0" stroke-width="6" d="M34 19l3 17M66 19l-3 17M29 75h.1M71 75h.1"/>
  <path stroke-width="7" d="M38 63h.1M62 63h.1"/>
  <path fill="none" d="M50 71v4m-8 3q5 4 8-3 3 7 8 3"/>`);

const PIG = inked(`
  <path fill="#ff8cb0" d="M16 42Q6 22 14 12q16 0 26 12zM84 42q10-20 2-30-16 0-26 12z"/>
  <ellipse fill="#ffb3c9" cx="50" cy="56" rx="41" ry="36"/>
  <ellipse fill="#ff8cb0" cx="50" cy="66" rx="17" ry="12"/>
  <path d="M44 64v4M56 64v4"/><path stroke-width="8" d="M32 47h.1M68 47h.1"/>`);

const OWL = inked(`
  <path fill="#b99aff" d="M16 10l20 10q14-4 28 0l20-10q8 30 4 50C84 104 16 104 12 60q-4-20 4-50z"/>
  <path fill="#efe6ff" stroke="none" d="M30 82q20-34 40 0-20 14-40 0z"/>
  <circle fill="#fff" cx="35" cy="43" r="14"/><circle fill="#fff" cx="65" cy="43" r="14"/>
  <path fill="#ffa24a" d="M43 56h14l-7 11z"/><path stroke-width="10" d="M37 44h.1M63 44h.1"/>`);

const APPLE = inked(`
  <path fill="#ff5a5a" d="M50 30C20 12 2 40 12 66c8 22 24 32 38 25 14 7 30-3 38-25 10-26-8-54-38-36z"/>
  <path fill="#66e39a" d="M53 22C56 8 68 4 80 8c-4 12-14 17-27 14z"/>
  <path fill="none" d="M50 32q0-14-6-22"/><path fill="none" stroke="#fff" d="M22 54q-1-12 9-15"/>`);

const PEAR = inked(`
  <path fill="#c9ef5a" d="M50 18c14 0 15 14 18 24 4 10 16 14 16 29S68 95 50 95 16 86 16 71s12-19 16-29c3-10 4-24 18-24z"/>
  <path fill="#43bd62" d="M54 14c6-10 18-10 26-4-6 8-16 10-26 4z"/>
  <path fill="none" d="M50 22q0-10-4-17"/><path fill="none" stroke="#fff" d="M27 73q-1-9 7-14"/>`);

const STRAWBERRY = inked(`
  <path fill="#ff5470" d="M50 26C20 14 6 36 16 58c8 18 22 36 34 36s26-18 34-36c10-22-4-44-34-32z"/>
  <path fill="#43bd62" d="M50 18L28 12l6 11-12 9 18 1 10 11 10-11 18-1-12-9 6-11z"/>
  <path d="M50 18V6"/><path fill="none" stroke="#fff" d="M26 48q2 12 11 22"/>`);

/** What there is to count, each with a colour on which it stands out. */
export const COUNTABLE = [
  { draw: DUCK, ground: "#8fd8ff" },
  { draw: APPLE, ground: "#d5f5b0" },
  { draw: FISH, ground: "#9be8ee" },
  { draw: RABBIT, ground: "#a9e58f" },
  { draw: PEAR, ground: "#ffd9c2" },
  { draw: BEE, ground: "#dcd0ff" },
  { draw: STRAWBERRY, ground: "#fff0b3" },
  { draw: PIG, ground: "#bdeed0" },
  { draw: OWL, ground: "#ffe9a8" },
];

/** @param {string} petals Their colour. */
export const flower = (petals) =>
  inked(`<path fill="#43bd62" d="M50 96V56M50 88q2-20 24-18-2 20-24 18z"/>
  <path fill="${petals}" d="M39 21a11 11 0 1 1 22 0 11 11 0 1 1 7 20 11 11 0 1 1-18 13 11 11 0 1 1-18-13 11 11 0 1 1 7-20z"/>
  <circle fill="#fff8ec" cx="50" cy="36" r="9"/>`);

export const ROCKET = inked(
  `<path fill="#ff7668" d="M50 196C16 214 6 256 10 304l48-30zM190 196c34 18 44 60 40 108l-48-30z"/>
  <path fill="#7269c4" d="M88 280h64l8 20H80z"/>
  <path fill="#fff8ec" d="M120 4C60 40 42 100 42 170q0 70 14 114h128q14-44 14-114c0-70-18-130-78-166z"/>
  <path fill="#ff7668" d="M120 4Q92 21 76 44q44-12 88 0Q148 21 120 4z"/>
  <circle fill="#8fd8ff" stroke-width="5" cx="120" cy="73" r="27"/>
  <rect fill="#2a2360" x="57" y="108" width="126" height="166" rx="14"/>`,
  "0 0 240 310",
);

export const FLAME = inked(
  `<path fill="#ff8a3c" d="M8 2h64q8 26-12 42l-4-12Q52 54 40 64 28 54 24 32l-4 12Q0 28 8 2z"/>
  <path fill="#ffe36b" stroke="none" d="M24 4h32q0 22-16 38Q24 26 24 4z"/>`,
  "0 0 80 66",
);

/** @type {(x: number, y: number, scale: number) => string} */
const cloud = (x, y, scale) =>
  `<path fill="#fff" transform="translate(${x} ${y}) scale(${scale})" d="M0 30a13 13 0 0 1 6-24 18 18 0 0 1 33-5 14 14 0 0 1 22 8 11 11 0 0 1 2 21z"/>`;

/** The TV's backdrop. Its grass runs far past the scene, to the edges of any screen. */
export const MEADOW = drawing(
  "0 0 520 260",
  `${cloud(22, 60, 0.8)}${cloud(446, 22, 0.9)}
  <path fill="#a9e58f" d="M-400 230q200-90 380-30 70-36 170 4 120-20 220-4 90-44 170-6 180-50 380 36z"/>
  <path fill="#7fd672" d="M-900 226H0q260-24 520 0h900v900H-900z"/>`,
);

/** What lies behind a count, with the water's edge at a height of 0. */
export const POND = drawing(
  "0 0 400 100",
  `${cloud(10, -190, 1.2)}${cloud(300, -150, 1)}${cloud(-80, -85, 0.9)}${cloud(420, -95, 0.8)}
  <path fill="#a9e58f" d="M-700 4q300-80 560-20 120-40 300 0 160-50 340-4 300-50 600 24z"/>
  <path fill="#8fd8ff" d="M-900 0h2200v900H-900z"/>
  <path fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" d="M40 130q12 8 24 0t24 0M290 160q12 8 24 0t24 0M150 200q12 8 24 0t24 0M-90 50q12 8 24 0t24 0M440 36q12 8 24 0t24 0"/>`,
);

export const TICK = inked(`<circle fill="#66e39a" stroke-width="7" cx="50" cy="50" r="44"/>
  <path fill="none" stroke-width="12" d="M29 52l15 15 27-31"/>`);

export const HAND = inked(`
  <path fill="#fff8ec" d="M26 56V24a7 7 0 0 1 14 0v-9a7 7 0 0 1 14 0v4a7 7 0 0 1 14 0v11a7 7 0 0 1 14 0v34c0 20-12 30-28 30-20 0-28-14-44-38-4-8 6-14 16 0z"/>
  <path d="M40 24v22M54 19v26M68 30v17"/>`);

export const PASSING = inked(`
  <path fill="#f2b98a" d="M4 94l4-34q2-12 14-10v30l-2 14zM96 94l-4-34q-2-12-14-10v30l2 14z"/>
  <rect fill="#353066" x="19" y="6" width="62" height="76" rx="9"/>
  <rect fill="#a8e2ff" stroke="none" x="26" y="14" width="48" height="58" rx="3"/>
  <path fill="#ffc93c" stroke-width="7" transform="translate(30 20) scale(.4)" d="${STAR_PATH}"/>
  <path fill="#f2b98a" d="M11 72l13-13c7-5 13 3 8 9L20 82M89 72L76 59c-7-5-13 3-8 9l12 14"/>`);

export const ARROW = inked(
  `<path fill="#66e39a" stroke-width="7" d="M8 36h42V14l42 36-42 36V64H8z"/>`,
);

export const RISING = inked(
  `<path fill="#66e39a" stroke-width="7" d="M36 92V50H14L50 8l36 42H64v42z"/>`,
);

export const PAD_SIGN = drawing(
  "0 0 100 100",
  `<path fill="none" stroke="#7269c4" stroke-width="20" stroke-dasharray="20 10" d="M10 20h80M10 50h80M10 80h80"/>`,
);

export const LOUDSPEAKER = inked(`<path fill="#fff" d="M8 37h17l24-21v68L25 63H8z"/>
  <path fill="none" stroke-width="7" d="M63 36q10 14 0 28M77 23q20 27 0 54"/>`);

export const CHOICES_SIGN = inked(`<path fill="#ff7668" d="M4 26h26v48H4z"/>
  <path fill="#ffc93c" d="M37 26h26v48H37z"/><path fill="#5cc8ff" d="M70 26h26v48H70z"/>`);
