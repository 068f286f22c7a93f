// The pictures of the quiz.

import { drawing } from "/static/kit.js";

export { CROSS, TICK } from "/static/kit.js";

/** The host's owl, with the parts that show its mood. */
const owl = ({ behind = "", eyes = "", inFront = "" }) =>
  drawing(
    "-12 0 144 130",
    `<g class="inked" stroke-width="3">
      ${behind}
      <path fill="#ffc93c" d="M36 127q0-12 10-12t10 12zM64 127q0-12 10-12t10 12z"/>
      <path fill="#6db9ff" d="M23 14l18 12q19-6 38 0l18-12q5 16 0 29c6 11 8 24 8 36 0 27-19 41-45 41S15 106 15 79c0-12 2-25 8-36q-5-13 0-29z"/>
      <path fill="#3b3384" d="M15 76q22 4 45 2 23 2 45-2c1 29-18 44-45 44s-46-15-45-44z"/>
      <path fill="#fff8ec" d="M40 78h40l-20 36z"/>
      <circle fill="#fff8ec" cx="43" cy="50" r="17"/><circle fill="#fff8ec" cx="77" cy="50" r="17"/>
      ${eyes}
      <path fill="#ffc93c" d="M52 62q8-6 16 0l-8 12z"/>
      <path fill="#ff5470" d="M60 85l-16-8v16zl16-8v16z"/><circle fill="#ff5470" cx="60" cy="85" r="4"/>
      ${inFront}
    </g>`,
  );

/** @type {(x: number, radius: number) => string} */
const pupils = (x, radius) =>
  [43 + x, 77 + x]
    .map(
      (cx) => `<circle fill="#1b1640" cx="${cx}" cy="50" r="${radius}"/>
        <circle fill="#fff" stroke="none" cx="${cx + 2}" cy="47" r="2.5"/>`,
    )
    .join("");

const MICROPHONE = `<path fill="#d3cdf5" d="M6 72l9 32 7-2-8-32z"/>
  <circle fill="#ffc93c" cx="8" cy="64" r="11"/><path fill="none" d="M-1 69l20-5"/>
  <path fill="#6db9ff" d="M29 96c-2-10-14-14-21-8s0 16 8 16q8 0 13-8z"/>`;
const LEFT_WING_UP = `<path fill="#6db9ff" d="M22 92C2 86-9 64-6 40q9 2 11 10 6-2 9 8l12 10z"/>`;
const RIGHT_WING_UP = `<path fill="#6db9ff" d="M98 92c20-6 31-28 28-52q-9 2-11 10-6-2-9 8l-12 10z"/>`;

export const OWL = {
  asking: owl({
    eyes: pupils(1, 6),
    inFront: `${MICROPHONE}
      <g transform="rotate(12 110 80)">
        <rect fill="#fff8ec" x="95" y="58" width="31" height="40" rx="5"/>
        <path fill="none" stroke="#e8384f" d="M104 72a7 7 0 1 1 10 6q-3 2-3 5m0 7v.1"/>
      </g>
      <path fill="#6db9ff" d="M90 101c3-9 14-11 19-5s-1 13-8 13q-7 0-11-8z"/>`,
  }),
  eager: owl({ behind: RIGHT_WING_UP, eyes: pupils(3, 8), inFront: MICROPHONE }),
  cheering: owl({
    behind: LEFT_WING_UP + RIGHT_WING_UP,
    eyes: `<path fill="none" d="M34 53q9-13 18 0M68 53q9-13 18 0"/>`,
  }),
  sorry: owl({
    eyes: `${pupils(0, 5)}
      <path fill="#4f9be6" d="M26 51a17 17 0 0 1 31-10zM94 51a17 17 0 0 0-31-10z"/>`,
    inFront: `${MICROPHONE}<path fill="#6db9ff" d="M101 78c12 6 14 22 8 34-10-6-16-20-8-34z"/>`,
  }),
};

/** The lights round the big sign: a dash of no length with a round cap is a dot. */
export const BULBS = drawing(
  "0 0 230 122",
  `<rect x="7" y="7" width="216" height="108" rx="13" pathLength="40" fill="none"
    stroke-width="7" stroke-linecap="round" stroke-dasharray="0 1"/>`,
);

export const RING_OF_BULBS = drawing(
  "0 0 100 100",
  `<circle cx="50" cy="50" r="49" fill="#1b1640"/>
  <circle cx="50" cy="50" r="45.4" pathLength="24" fill="none"
    stroke="currentColor" stroke-width="3.6" stroke-linecap="round" stroke-dasharray="0 1"/>`,
);

export const BEAMS = drawing(
  "0 0 520 260",
  `<path d="M30-20h22l250 240H110zM490-20h-22L218 220h192z"/>`,
);

/** @type {(dome: string, rays: string) => ReturnType<typeof drawing>} */
const deskBuzzer = (dome, rays) =>
  drawing(
    "0 0 120 100",
    `${rays}<g class="inked">
      <path fill="${dome}" d="M24 72a36 38 0 0 1 72 0z"/>
      <path fill="none" stroke="#fff9" d="M37 58q4-11 15-14"/>
      <rect fill="#d3cdf5" x="16" y="70" width="88" height="11" rx="5"/>
      <path fill="#3b3384" d="M12 81h96l5 16H7z"/>
    </g>`,
  );

export const LIVE_BUZZER = deskBuzzer(
  "#3dff8f",
  `<path fill="none" stroke="#fff8ec" stroke-width="6" stroke-linecap="round"
    d="M60 22V6M34 29l-8-13M86 29l8-13M16 49L3 41M104 49l13-8"/>`,
);
export const SLEEPING_BUZZER = deskBuzzer(
  "#8d84c9",
  `<path fill="none" stroke="#d3cdf5" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"
    d="M84 24h10L84 35h10M101 5h14l-14 15h14"/>`,
);

/** A contestant has their badge for a head, and their colour for a shirt. */
export const SHOULDERS = drawing(
  "0 0 100 40",
  `<path class="inked shirt" d="M14 44C14 14 30 2 50 2s36 12 36 42z"/>`,
);
export const ARMS_UP = drawing(
  "0 0 100 40",
  `<g class="inked shirt">
    <path d="M16 44V24C0 12-12-8-14-28l16-4C6-12 20 0 36 4h28C80 0 94-12 98-32l16 4c-2 20-14 40-30 52v20z"/>
    <circle fill="#fff8ec" cx="-7" cy="-36" r="12"/><circle fill="#fff8ec" cx="107" cy="-36" r="12"/>
  </g>`,
);

export const STOPWATCH = drawing(
  "0 0 100 112",
  `<g class="inked">
    <path fill="#d3cdf5" d="M45 8h10v12H45zM78 26l7-8 8 7-7 8z"/>
    <rect fill="#ff7668" x="37" y="2" width="26" height="9" rx="4"/>
    <circle fill="#fff8ec" cx="50" cy="63" r="46"/>
  </g>
  <circle fill="none" stroke="#ddd5ea" stroke-width="10" cx="50" cy="63" r="35"/>`,
);

export const PADLOCK = drawing(
  "0 0 100 100",
  `<g class="inked">
    <path fill="#d3cdf5" d="M24 48V32a26 26 0 0 1 52 0v16H63V32a13 13 0 0 0-26 0v16z"/>
    <rect fill="#ffc93c" x="13" y="44" width="74" height="52" rx="11"/>
    <path fill="#1b1640" d="M47 68a7 7 0 1 1 6 0l2 14H45z"/>
  </g>`,
);

export const TROPHY = drawing(
  "0 0 100 100",
  `<g class="inked" fill="#ffc93c">
    <path fill-rule="evenodd" d="M4 14h92c0 26-14 38-32 40H36C18 52 4 40 4 14zm12 10c2 12 8 18 18 20h32c10-2 16-8 18-20z"/>
    <path d="M43 60h14v22H43z"/><path d="M25 5h50v32a25 27 0 0 1-50 0z"/>
    <rect fill="#ff7668" x="26" y="80" width="48" height="16" rx="4"/>
    <path fill="none" stroke="#fff8ec" d="M35 16v20"/>
  </g>`,
);
