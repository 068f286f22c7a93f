// The pictures of The Poli Have Come.

import { drawing } from "/static/kit.js";

/** @param {string} markup */
const square = (markup) => drawing("0 0 100 100", `<g class="inked">${markup}</g>`);

/** @type {(fill: string, x: number, y: number, turn: number) => string} */
const seed = (fill, x, y, turn) =>
  `<path fill="${fill}" transform="translate(${x} ${y}) rotate(${turn})"
    d="M0-26C9-15 15-4 15 6a15 16 0 0 1-30 0c0-10 6-21 15-32z"/>`;

/** Each card's picture. They differ in outline, so that none is told by its colour alone. */
export const PICTURES = {
  chili: square(
    `<path fill="none" d="M72 24c0-9 4-15 12-18"/>
    <path fill="#f0382f" d="M52 30C48 56 34 74 8 84c14 14 74 4 79-44z"/>
    <path fill="#43b95c" d="M50 32c6-16 34-14 39 9l-12-4-8 4-7-9z"/>
    <path fill="none" stroke="#ffb3a6" d="M58 47c-3 10-8 18-15 24"/>`,
  ),
  sansho: square(
    `<path fill="#2f9e57" d="M50 26C36 28 24 22 20 8c15-3 27 4 30 18c3-14 15-21 30-18-4 14-16 20-30 18z"/>
    <path fill="none" d="M50 26v40M50 28L28 48M50 28l22 20"/>
    <g fill="#a4d93a"><circle cx="24" cy="55" r="16"/><circle cx="76" cy="55" r="16"/><circle cx="50" cy="78" r="17"/></g>
    <path fill="none" stroke="#f2ffc9" d="M16 53q1-5 6-6M68 53q1-5 6-6M41 76q1-6 7-7"/>`,
  ),
  citrus: square(
    `<circle fill="#ff9420" cx="50" cy="54" r="40"/>
    <circle fill="#ffc93c" stroke="#fff3cf" cx="50" cy="54" r="30"/>
    <path stroke="#fff3cf" d="M50 25v58M25 39l50 30M25 69l50-30"/>
    <path fill="#43b95c" d="M58 17C64 3 82 2 94 10c-6 14-24 18-36 7z"/>`,
  ),
  sesame: square(
    seed("#fff3d6", 26, 40, -24) +
      seed("#4a4160", 74, 38, 22) +
      seed("#e8b061", 50, 73, 4) +
      `<path fill="none" stroke="#fff8ec" d="M67 44q-1-6 3-12M43 80q-2-6 1-12"/>`,
  ),
  poppy: square(
    `<g fill="#d24fc4"><circle cx="50" cy="28" r="22"/><circle cx="50" cy="72" r="22"/></g>
    <g fill="#f07be0"><ellipse cx="28" cy="50" rx="22" ry="25"/><ellipse cx="72" cy="50" rx="22" ry="25"/></g>
    <circle fill="#1b1640" cx="50" cy="50" r="14"/><circle fill="#c9ef7a" cx="50" cy="50" r="8"/>
    <path d="M28 50h.1M72 50h.1M32 37h.1M68 37h.1M32 63h.1M68 63h.1"/>`,
  ),
  nori: square(
    `<path fill="#2c8a6e" d="M36 8l56 12-14 66-56-12z"/>
    <path fill="#17594c" d="M9 22l58-6 8 72-58 6z"/>
    <path stroke="#58c2a0" stroke-width="3" d="M21 36l36-4M23 50l22-2M54 47l5-.5M24 64l36-4M26 78l14-1.5M50 75.5l12-1"/>`,
  ),
  ginger: square(
    `<path fill="#e9b572" d="M14 66c6-5 12-5 17-9-2-8-14-12-15-22-1-12 15-16 21-6l7 12c4-6-1-14 1-23 3-13 22-11 22 2 0 8-3 14-1 22 6-1 8-9 16-9 12 1 14 15 5 22-7 5-12 7-15 15-6 16-24 12-38 19C16 98 2 78 14 66z"/>
    <path fill="none" stroke="#a86a2c" stroke-width="3" d="M23 38l10-5M51 26h11M76 43l7 7M28 67q6 6 5 14M46 58q8 6 7 15"/>`,
  ),
  rainbow: square(
    `<path fill="#ff5470" d="M6 70V62a44 44 0 0 1 88 0v8H66v-8a16 16 0 0 0-32 0v8z"/>
    <g fill="none" stroke-width="7"><path stroke="#ffc93c" d="M18 68v-6a32 32 0 0 1 64 0v6"/>
    <path stroke="#66e39a" d="M24 68v-6a26 26 0 0 1 52 0v6"/>
    <path stroke="#5cc8ff" stroke-width="5" d="M29.5 68v-6a20.5 20.5 0 0 1 41 0v6"/></g>
    <path fill="#fff" d="M11 84a8 8 0 0 1 0-16a11 11 0 0 1 21 0a8 8 0 0 1 0 16zM68 84a8 8 0 0 1 0-16a11 11 0 0 1 21 0a8 8 0 0 1 0 16z"/>`,
  ),
  poli: square(
    `<path fill="#2f62d9" d="M14 97c2-14 14-19 36-19s34 5 36 19z"/>
    <path fill="#ffcfa3" d="M23 42v14c0 20 12 29 27 29s27-9 27-29V42z"/>
    <path fill="#2f62d9" d="M22 37L10 21C22 13 38 5 50 4c12 1 28 9 40 17L78 37z"/>
    <path fill="#1b1640" d="M22 36h56l3 6c-18 9-44 9-62 0z"/>
    <path fill="#ffc93c" stroke-width="2" d="M50 10l3.5 7 7.5 1-5.5 5.5 1.5 7.5-7-3.5-7 3.5 1.5-7.5L39 18l7.5-1z"/>
    <path stroke-width="7" d="M38 57h.1M62 57h.1"/>
    <path fill="#6b3d22" stroke-width="3" d="M50 65c-8-4-14 2-19 7 8 4 15 2 19-2 4 4 11 6 19 2-5-5-11-11-19-7z"/>`,
  ),
  dog: square(
    `<path fill="#e58a35" d="M16 44L15 8c12 2 21 9 26 17h18c5-8 14-15 26-17l-1 36c6 8 8 14 8 20 0 17-20 27-42 27S8 81 8 64c0-6 2-12 8-20z"/>
    <path fill="#ffd9c2" stroke="none" d="M22 18l1 18 11-8zM78 18l-1 18-11-8z"/>
    <path fill="#fff8ec" stroke="none" d="M11 68c10-8 22-2 29-10 5-8 15-8 20 0 7 8 19 2 29 10-4 14-21 21-39 21S15 82 11 68z"/>
    <path fill="#ff7668" stroke-width="3" d="M43 76v8a7 7 0 0 0 14 0v-8l-7-3z"/>
    <path fill="#1b1640" d="M44 61h12l-6 6z"/>
    <path fill="none" stroke-width="3" d="M50 66v5c-3 6-10 6-13 2M50 71c3 6 10 6 13 2"/>
    <path stroke-width="8" d="M33 50h.1M67 50h.1"/>`,
  ),
  boss: square(
    `<path fill="#4a4160" d="M12 97c2-14 14-19 38-19s36 5 38 19z"/>
    <path fill="#f0382f" stroke-width="3" d="M50 84l7 13H43z"/>
    <path fill="#e8b08a" d="M23 40l-2 22c0 16 12 24 29 24s29-8 29-24l-2-22z"/>
    <path fill="#fff8ec" d="M25 36l5-28c6-5 14 2 20 2s14-7 20-2l5 28z"/>
    <path fill="#f0382f" d="M27 25h46l2 11H25z"/>
    <path fill="#fff8ec" d="M5 34c24 3 66 3 90 0-4 16-86 16-90 0z"/>
    <path fill="#1b1640" d="M24 52h52l-4 10H57l-5-8h-4l-5 8H28z"/>
    <path fill="none" d="M40 75q12 1 21-5"/>`,
  ),
};

/** A sail's colour is its player's. */
export const SAIL = drawing(
  "0 0 100 140",
  `<g class="inked">
    <path fill="#8a5230" d="M47 2h6v138h-6z"/>
    <path class="cloth" d="M14 12h72c12 32 14 70 8 104-28-10-60-10-88 0C0 82 2 44 14 12z"/>
    <path fill="none" stroke-opacity=".2" stroke-width="2" d="M5 66q45-10 90 0M4 90q46-10 92 0"/>
    <rect fill="#c98a4b" x="8" y="8" width="84" height="7" rx="3.5"/>
  </g>`,
);

export const HULL = drawing(
  "0 0 200 64",
  `<g class="inked">
    <path fill="#7a4226" d="M3 4q12 9 30 9h134q18 0 30-9c-2 30-14 54-36 54H39C17 58 5 34 3 4z"/>
    <path fill="none" stroke="#d99a58" d="M10 14q10 4 23 4h134q13 0 23-4"/>
  </g>
  <path fill="none" stroke="#bfeaff" stroke-width="3" stroke-linecap="round" d="M8 59q8 6 16 0q8 6 16 1M160 60q8 5 16-1q8 6 16 0"/>`,
);

export const BOAT = drawing(
  "0 0 100 92",
  `<g class="inked">
    <path fill="none" d="M50 4v60"/>
    <path fill="#fff8ec" d="M26 10h48c5 14 5 28 1 42-16-4-34-4-50 0-4-14-4-28 1-42z"/>
    <path fill="#a8623a" d="M4 58l16 5h60l16-5c-2 18-12 29-24 29H28C16 87 6 76 4 58z"/>
  </g>`,
);

export const FINGER = square(
  `<path fill="#fff8ec" d="M36 58V14a9 9 0 0 1 18 0v26c10 0 32 4 32 16 0 16-4 28-10 40H42L16 62c-4-10 8-16 14-9z"/>
  <path fill="none" d="M54 40v12M69 44v10"/>`,
);

export const ARROW = square(`<path fill="#ffc93c" d="M6 36h46V14l42 36-42 36V64H6z"/>`);

export const TICK = square(
  `<circle fill="#66e39a" cx="50" cy="50" r="44"/><path fill="none" stroke-width="11" d="M29 52l15 15 27-31"/>`,
);

export const SWAP = square(
  `<path fill="#ffc93c" d="M22 88V42H6L32 10l26 32H42v46z"/>
  <path fill="#5cc8ff" d="M58 12v46H42l26 32 26-32H78V12z"/>`,
);
