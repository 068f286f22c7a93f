// The counting drills: a frog who counts, and a rocket that the class fills with stars.

import { t } from "/static/kit.js";

import { DUCK, FROG, HAND, PAD_SIGN, STAR } from "./art.js";

export { phone, status, tapped, typed } from "./tablet.js";
export { tv } from "./tv.js";

/** @import { Data } from "./data.js" */

const FINALE_MS = 9000;

/** @param {Data} data */
export const finaleMs = ({ phase }) => (phase === "over" ? FINALE_MS : 0);

export const rules = () => [
  { art: DUCK(), words: t("Count the things, or find the number for the gap. Tap your answer.") },
  { art: STAR(), words: t("Each right answer is a star. Fill the rocket together!") },
  { art: FROG(), words: t("Missed one? You will see the answer, and it may come back.") },
  { art: HAND(), words: t("If the frog is counting by itself, press when it goes wrong.") },
  { art: PAD_SIGN(), words: t("To type your answers, tap the button above the picture.") },
];
