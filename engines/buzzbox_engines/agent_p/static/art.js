// The pictures of Agent "P": things, relics, dice, the people in their boats, and the jungle.

import { drawing } from "/static/kit.js";

const INK = "#1b1640";
const PAPER = "#fff8ec";

/** @param {string} markup */
const token = (markup) => drawing("0 0 60 60", `<g class="inked">${markup}</g>`);
/** @param {string} d */
const glint = (d) => `<path class="glint" fill="none" stroke="${PAPER}" d="${d}"/>`;
/** @param {string} fill */
const sheet = (fill) => `<path fill="${fill}" d="M3 13l18-5 18 5 18-5v39l-18 5-18-5-18 5z"/>`;

/** What lies on the river. "keystone" is one whose shape does not matter. */
export const THINGS = {
  round: token(`<circle fill="#ff7668" cx="30" cy="30" r="24"/>${glint("M16 27q2-9 11-11")}`),
  square: token(`<path fill="#b99aff" d="M8 8h44v44H8z"/>${glint("M17 28V17h11")}`),
  peaked: token(`<path fill="#66e39a" d="M30 6l27 46H3z"/>${glint("M22 36l8-14")}`),
  keystone: token(
    `<path class="glint" fill="#b99aff" stroke="none" d="M30 4l26 19-10 31H14L4 23z"/>` +
      `<path class="glint" fill="#ff7668" stroke="none" d="M30 4l26 19H4z"/>` +
      `<path class="glint" fill="#66e39a" stroke="none" d="M9 39h42l-5 15H14z"/>` +
      `<path fill="none" d="M30 4l26 19-10 31H14L4 23z"/>`,
  ),
  stamina: token(`<path fill="#ffd83f" d="M22 3h24l-9 18h15L20 58l5-23H10z"/>`),
  gadget: token(
    `<path fill="#5a6b9e" d="M7 20h46v34H7z"/><path fill="#93a5d8" d="M3 9h54v12H3z"/>` +
      `<path fill="none" stroke="${PAPER}" d="M24 32c1-7 12-6 12 0 0 4-6 4-6 9m0 7h.1"/>`,
  ),
  map: token(
    `${sheet("#ffe7a8")}<path fill="none" stroke-width="3" stroke-dasharray="1 6" d="M11 42q4-16 12-8t11-3"/>` +
      `<path stroke="#e8384f" stroke-width="5" d="M38 20l11 11m0-11L38 31"/>`,
  ),
};

export const FAKE_MAP = token(
  `${sheet("#c9e8e0")}<path fill="#ff7668" stroke-width="3" d="M26 36v4a5 5 0 0 0 10 0v-5"/>` +
    `<path fill="none" d="M20 22v3m16-1h7M18 33q12 7 24-1"/>`,
);
export const GEM = token(
  `<path fill="#5cc8ff" d="M16 9h28l13 16-27 29L3 25z"/>` +
    `<path fill="#c4ecff" stroke-width="2.5" d="M4 25h52M20 25l10-15 10 15-10 28z"/>`,
);
export const RATIONS = token(
  `<path fill="${PAPER}" d="M26 29l-11 11a6 6 0 1 0-5 10 6 6 0 1 0 10-5l11-11z"/>` +
    `<path fill="#d9803f" d="M20 30C22 12 36-1 50 10s-2 28-20 30z"/>${glint("M34 14q5-3 9-1")}`,
);
export const STAR = token(
  `<path fill="${PAPER}" d="M30 4l8 17 18 2-13 13 3 18-16-9-16 9 3-18L4 23l18-2z"/>`,
);
export const RELIC = token(
  `<path fill="#ffc93c" d="M9 4l11 8L30 3l10 9 11-8v38L40 56H20L9 42z"/>` +
    `<path fill="#35d6c3" stroke-width="3" d="M16 23h10v9H16zM34 23h10v9H34z"/><path d="M23 44h14"/>`,
);
export const HEART = token(`<path fill="#ff5470" d="M30 54C-14 26 14-8 30 17 46-8 74 26 30 54z"/>`);
export const BROKEN_HEART = token(
  `<path fill="#ff5470" d="M26 55C-16 28 8-7 26 17l-5 11 8 9zM34 54l3-18-8-9 5-11C52-7 74 28 34 54z"/>`,
);
export const HAT = token(
  `<path fill="#ffd2a8" d="M14 28h32v10a16 17 0 0 1-32 0z"/><path fill="${INK}" d="M15 35h30l-3 7h-8l-4-5-4 5h-8z"/>` +
    `<path fill="#4b4583" d="M14 25l4-20 12 3 12-3 4 20 11 4H3z"/><path stroke="#e8384f" stroke-width="5" d="M19 21h22"/>`,
);
export const CROSS = token(
  `<path fill="#ff5470" d="M15 6l15 15L45 6l9 9-15 15 15 15-9 9-15-15-15 15-9-9 15-15L6 15z"/>`,
);
export const TICK = token(`<path fill="#66e39a" d="M4 33l10-10 9 10L46 7l10 10-33 36z"/>`);
export const UNDO = token(
  `<path fill="#5cc8ff" d="M4 23L24 6v11c38-2 42 38 4 38 18-7 18-27-4-25v11z"/>`,
);
export const BAG = token(
  `<path fill="none" d="M22 12c0-11 16-11 16 0"/><rect fill="#d9803f" x="8" y="12" width="44" height="44" rx="11"/>` +
    `<path fill="#ffa24a" d="M8 23q0-11 11-11h22q11 0 11 11c0 17-44 17-44 0z"/><path fill="#ffd83f" d="M26 31h8v11h-8z"/>`,
);

export const BEASTS = {
  chameleon: token(
    `<path fill="#7ddb5a" d="M36 17C18 6 3 20 4 39c1 22 27 20 23 6-2-6-11-3-8 2-9-2-5-12 5-11h8v11h8V36z"/>` +
      `<path fill="#b6f06e" d="M33 7c14 2 24 12 24 24-8 8-20 6-24 1z"/>` +
      `<circle fill="${PAPER}" stroke-width="3" cx="43" cy="22" r="6"/><path d="M44 22h.1"/>`,
  ),
  snake: token(
    `<path fill="none" stroke-width="16" d="M9 49h31c14 0 12-16 0-16H22C8 33 8 14 24 14h8"/>` +
      `<path fill="none" stroke="#35d6c3" stroke-width="8" d="M9 49h31c14 0 12-16 0-16H22C8 33 8 14 24 14h8"/>` +
      `<path stroke="#ff5470" stroke-width="3" d="M48 14h6l4-3m-4 3l4 3"/>` +
      `<ellipse fill="#35d6c3" cx="37" cy="13" rx="12" ry="9"/><path d="M39 11h.1"/>`,
  ),
  monkey: token(
    `<path fill="#ffd2a8" d="M10 21a8 8 0 1 0 0 16h40a8 8 0 1 0 0-16z"/><circle fill="#b9713d" cx="30" cy="30" r="22"/>` +
      `<path fill="#ffd2a8" stroke="none" d="M30 21c-12-12-22 5-12 12-6 22 30 22 24 0 10-7 0-24-12-12z"/>` +
      `<path fill="none" d="M24 26v2m12-2v2M24 39q6 5 12 0"/>`,
  ),
  bird: token(
    `<path fill="#ff5470" d="M4 56l9-24C12 2 42-2 42 24c0 20-14 26-24 25z"/>` +
      `<path fill="#ffd83f" d="M36 10c14-2 22 6 21 18-6-5-12-5-19-4z"/>` +
      `<path fill="#5cc8ff" d="M12 44c2-16 18-20 19-10s-10 12-19 10z"/><path d="M29 17h.1"/>`,
  ),
};

export const GUN = drawing(
  "0 0 110 60",
  `<g class="inked"><path fill="#93a5d8" d="M72 17h30v9H72zM100 13h7v17h-7z"/>
    <path fill="#b9713d" d="M3 20l25-4v14L5 42zM32 30h11l-4 19H28zM74 26h9l-1 16h-9z"/>
    <path fill="#5a6b9e" d="M26 12h50v19H26z"/><circle fill="#93a5d8" cx="57" cy="38" r="13"/>
    <path d="M57 38h.1M34 12V7"/></g>`,
);
export const BURST = token(
  `<path fill="#ffa24a" stroke-width="2" d="M30 1l6 15 15-8-6 16 14 6-15 6 7 16-15-8-6 15-6-15-16 8 8-16-15-6 15-6-7-16 15 8z"/>` +
    `<path fill="#fff3b0" stroke="none" d="M30 15l4 10 11 5-11 4-4 11-5-11-10-4 10-5z"/>`,
);
export const SPLASH = token(
  `<path fill="#c4ecff" stroke-width="2.5" d="M8 54q6-12-4-24 14 2 18 12 0-18 8-30 8 12 8 30 4-10 18-12-10 12-4 24zM13 14a3 3 0 1 0 .1 0zM47 12a3 3 0 1 0 .1 0z"/>`,
);

const PIPS = ["11", "00 22", "00 11 22", "00 02 20 22", "00 02 11 20 22", "00 01 02 20 21 22"];

/** The faces of a six-sided die, from one upwards. */
export const D6 = PIPS.map((pips) => {
  const spots = pips.split(" ").map(([x, y]) => `M${17 + 13 * +x} ${17 + 13 * +y}h.1`);
  return token(
    `<rect fill="${PAPER}" x="4" y="4" width="52" height="52" rx="11"/>` +
      `<path stroke-width="10" d="${spots.join("")}"/>`,
  );
});
export const D4 = token(`<path fill="#ff7668" d="M30 2l30 54H0z"/>`);

const HULL = "M3 58q18 9 57 9t57-9c-6 20-24 27-57 27S9 78 3 58z";
const WAKE = `<path fill="none" stroke="#d8f3ff" stroke-width="3" stroke-linecap="round" d="M2 84q8 5 16 1m84 0q8 4 16-1"/>`;

/** A player's kayak takes its colour from `currentColor`. */
export const KAYAK = drawing(
  "0 0 120 90",
  `${WAKE}<g class="inked"><g stroke-width="3.5">
    <path fill="#f3dfae" d="M42 70c0-32 36-32 36 0z"/>
    <circle fill="#e8a873" cx="60" cy="32" r="16"/>
    <path fill="#f3dfae" d="M43 21c0-25 34-25 34 0l8 5H35z"/>
    <path stroke="currentColor" d="M47 19h26"/>
    <path fill="none" stroke-width="3" d="M57 32v2m10-2v2M57 40q5 4 10-1"/>
    <path d="M26 42l68 22"/><path fill="currentColor" d="M28 43C14 50 4 40 6 34c6-5 20-3 22 9z"/>
    <circle fill="#e8a873" stroke-width="3" cx="44" cy="49" r="4.5"/>
    <circle fill="#e8a873" stroke-width="3" cx="76" cy="58" r="4.5"/>
    <path fill="currentColor" d="${HULL}"/></g></g>`,
);

export const AGENT = drawing(
  "0 0 120 90",
  `${WAKE}<g class="inked"><g stroke-width="3.5">
    <path fill="#4b4583" d="M38 70c0-34 44-34 44 0z"/>
    <path fill="${PAPER}" stroke-width="2.5" d="M51 46h18l-9 20z"/><path stroke="#e8384f" d="M60 51v9"/>
    <circle fill="#ffd2a8" cx="60" cy="32" r="16"/>
    <path fill="${INK}" stroke-width="2.5" d="M46 28h30l-2 7h-9l-3-5-3 5h-9z"/>
    <path fill="none" stroke-width="2.5" d="M57 41q7 2 11-2"/>
    <path fill="#4b4583" d="M44 19l4-17 12 3 12-3 4 17 13 4H31z"/>
    <path stroke="#e8384f" stroke-width="4.5" d="M49 15.5h22"/>
    <path fill="#332c6b" d="${HULL}"/>
    <path fill="none" stroke="#e8384f" stroke-width="3" d="M16 68q12 6 28 7m32 0q16-1 28-7"/>
    <circle fill="${PAPER}" stroke-width="3" cx="60" cy="75" r="12"/>
    <path fill="none" d="M56 82V68h5a4 4 0 0 1 0 9h-5"/></g></g>`,
);

export const CAMP = drawing(
  "0 0 100 60",
  `<g class="inked"><g stroke-width="3"><path d="M50 12V2"/><path fill="#ffa24a" d="M50 10l40 46H10z"/>
    <path fill="#7a3b2a" d="M50 26l14 30H36z"/></g></g>`,
);

/** @type {(x: number, y: number, lean: number) => string} */
const palm = (x, y, lean) =>
  `<path transform="translate(${x} ${y}) scale(${lean} 1)" d="M-2 0q-8 26-4 60h5q-3-34 3-58 12 2 16 14 4-14-10-18 10-4 18 2-6-14-22-8-2-10-14-10 8 4 8 10-16-4-22 10 10-6 18-4-12 6-10 18 4-12 14-16z"/>`;

/** @type {(y: number, widths: number[]) => string} */
const canopy = (y, widths) =>
  `M0 80V${y}${widths.map((w, at) => `q${w / 2} -${w / 2} ${w} ${at % 2 ? 3 : -3}`).join("")}V80z`;

export const JUNGLE = drawing(
  "0 0 520 80",
  `<circle fill="#fff3b0" cx="404" cy="28" r="17"/>
  <path fill="#e5936b" d="M0 80V38l40-20 46 22 40-12 60 22 110-8 50-16 60 22 56-28 58 22v38z"/>
  <path fill="#b8705f" d="M172 60V44h9V33h9V22h9V10h18v12h9v11h9v11h9v16z"/>
  <g fill="#2c8a5c">${palm(22, 20, 1)}${palm(120, 24, -1)}${palm(298, 18, 1)}${palm(500, 18, -1)}
    <path d="${canopy(52, [44, 30, 52, 36, 46, 30, 54, 38, 44, 32, 50, 30, 34])}"/></g>
  <path fill="#1c6b4a" d="${canopy(68, [28, 46, 34, 50, 30, 44, 36, 52, 30, 46, 38, 48, 38])}"/>`,
);

export const RIPPLES = drawing(
  "0 0 520 80",
  `<path fill="none" stroke="#8fdcff" stroke-width="2" stroke-linecap="round" d="${Array.from(
    { length: 18 },
    (_, at) => `M${(at * 191) % 510} ${16 + ((at * 23) % 58)}q5 4 10 0q5 4 10 0`,
  ).join("")}"/>`,
);
