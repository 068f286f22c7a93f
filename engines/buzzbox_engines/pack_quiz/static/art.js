// The pictures of a quiz with a pack.

import { drawing } from "/static/kit.js";

export const CARDS = drawing(
  "0 0 140 110",
  `<g class="inked" stroke-width="3">
    <rect fill="#4db8ff" x="44" y="14" width="52" height="74" rx="8" transform="rotate(-34 70 112)"/>
    <rect fill="#ffdc4a" x="44" y="14" width="52" height="74" rx="8" transform="rotate(34 70 112)"/>
    <rect fill="#ff9442" x="44" y="12" width="52" height="76" rx="8" transform="rotate(-17 70 112)"/>
    <rect fill="#52d97f" x="44" y="12" width="52" height="76" rx="8" transform="rotate(17 70 112)"/>
    <rect fill="#fff8ec" x="41" y="14" width="58" height="86" rx="9"/>
    <path fill="none" stroke="#e8384f" stroke-width="9" d="M57 46a13 13 0 1 1 20 11q-7 4-7 10m0 15v.1"/>
  </g>`,
);

export const BUZZER = drawing(
  "0 0 120 100",
  `<path fill="none" stroke="#fff8ec" stroke-width="6" stroke-linecap="round"
    d="M60 22V6M34 29l-8-13M86 29l8-13M16 49L3 41M104 49l13-8"/>
  <g class="inked">
    <path fill="#ff5470" d="M24 74a36 40 0 0 1 72 0z"/>
    <path fill="none" stroke="#fff9" d="M37 59q4-11 15-14"/>
    <rect fill="#d3cdf5" x="12" y="73" width="96" height="22" rx="8"/>
  </g>`,
);

export const TARGET = drawing(
  "0 0 100 100",
  `<g class="inked" stroke-width="3">
    <circle fill="#ff5470" cx="47" cy="54" r="43"/><circle fill="#fff8ec" cx="47" cy="54" r="29"/>
    <circle fill="#ff5470" cx="47" cy="54" r="14"/>
    <path fill="#ffdc4a" d="M72 29l1-14L85 3l2 11 11 2-12 12z"/>
    <path stroke-width="5" d="M47 54l36-36"/>
  </g>`,
);

export const HEART = drawing(
  "0 0 100 92",
  `<path class="inked" fill="#ff5470"
    d="M50 86C20 64 6 48 6 30a23 23 0 0 1 44-10a23 23 0 0 1 44 10c0 18-14 34-44 56z"/>
  <path class="inked" fill="none" d="M50 20l-8 18 15 11-9 15"/>`,
);

export const PHONE = drawing(
  "0 0 100 100",
  `<g class="inked" stroke-width="3" transform="rotate(-8 50 50)">
    <rect fill="#fff8ec" x="23" y="4" width="54" height="92" rx="10"/>
    <rect fill="#4db8ff" x="31" y="18" width="38" height="14" rx="4"/>
    <rect fill="#ff9442" x="31" y="36" width="38" height="14" rx="4"/>
    <rect fill="#52d97f" x="31" y="54" width="38" height="14" rx="4"/>
    <rect fill="#ffdc4a" x="31" y="72" width="38" height="14" rx="4"/>
  </g>`,
);

export const PENCIL = drawing(
  "0 0 100 100",
  `<g class="inked" transform="rotate(45 50 50)">
    <path fill="#ff9ccb" d="M37 14V4q0-8 8-8h10q8 0 8 8v10z"/>
    <path fill="#ffdc4a" d="M37 14h26v64H37z"/><path fill="#fff8ec" d="M37 78h26l-13 26z"/>
    <path d="M50 24v44M47 97h6"/>
  </g>`,
);

export const HOURGLASS = drawing(
  "0 0 100 100",
  `<g class="inked">
    <path fill="#fff8ec" d="M26 12h48c0 22-8 28-18 38 10 10 18 16 18 38H26c0-22 8-28 18-38-10-10-18-16-18-38z"/>
    <path fill="#ffdc4a" stroke-width="3" d="M33 30h34L50 47zM28 88q4-14 22-20 18 6 22 20z"/>
    <rect fill="#ff9442" x="18" y="3" width="64" height="11" rx="5"/>
    <rect fill="#ff9442" x="18" y="86" width="64" height="11" rx="5"/>
  </g>`,
);

export const PADLOCK = drawing(
  "0 0 100 100",
  `<g class="inked">
    <path fill="#d3cdf5" d="M24 48V32a26 26 0 0 1 52 0v16H63V32a13 13 0 0 0-26 0v16z"/>
    <rect fill="#ffdc4a" x="13" y="44" width="74" height="52" rx="11"/>
    <path fill="none" stroke-width="7" d="M37 70l9 9 17-18"/>
  </g>`,
);

export const SPEECH = drawing(
  "0 0 100 100",
  `<path class="inked" fill="#fff8ec"
    d="M22 12h56a17 17 0 0 1 17 17v26a17 17 0 0 1-17 17H48L24 92l3-20h-5A17 17 0 0 1 5 55V29a17 17 0 0 1 17-17z"/>
  <path stroke="#1b1640" stroke-width="11" stroke-linecap="round" d="M30 42h.1M50 42h.1M70 42h.1"/>`,
);

export const LOUDSPEAKER = drawing(
  "0 0 120 100",
  `<g class="inked">
    <path fill="#ffdc4a" d="M30 35L62 8v84L30 65z"/>
    <rect fill="#ff9442" x="6" y="33" width="26" height="34" rx="6"/>
  </g>
  <path class="waves" fill="none" stroke="#fff8ec" stroke-width="7" stroke-linecap="round"
    d="M76 38q8 12 0 24M89 27q16 23 0 46M102 16q24 34 0 68"/>`,
);

/** Each choice has a shape as well as a colour and a letter. */
export const SHAPES = [
  `<circle cx="50" cy="50" r="44"/>`,
  `<path d="M50 3l47 47-47 47L3 50z"/>`,
  `<path d="M12 12h76v76H12z"/>`,
  `<path d="M50-2l50 86H0z"/>`,
  `<path d="M27 10h46l23 40-23 40H27L4 50z"/>`,
  `<path d="M50 0l15 24 28 1-13 25 13 25-28 1-15 24-15-24-28-1 13-25L7 25l28-1z"/>`,
].map((shape) => drawing("0 0 100 100", shape));

export const STYLE_ART = { everyone: CARDS, buzz: BUZZER, closest: TARGET, "last-one-out": HEART };
