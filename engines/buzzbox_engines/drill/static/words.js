// The words that the TV and the tablets share. They are few, since some children cannot read.

import { figures, t } from "/static/kit.js";

/** @import { Data, Task } from "./data.js" */

const WIDE = /[\u3000-\u9fff]/g;

/**
 * A number in the box's figures, or a word that is said in its place.
 * @param {number | string} answer
 */
export function spelt(answer) {
  if (typeof answer === "number") return figures(answer).replace("-", "−");
  /** @type {Record<string, string>} */
  const words = { fizz: t("Fizz"), buzz: t("Buzz"), fizzbuzz: t("FizzBuzz"), shh: t("shh") };
  return words[answer];
}

/** @param {number} step */
export const signed = (step) => (step > 0 ? "+" : "") + spelt(step);

/**
 * About how many figures wide the widest of these is.
 * @param {(number | string)[]} answers
 */
export function widest(answers) {
  const texts = answers.map((each) => spelt(each).replace(/\p{Cf}/gu, ""));
  return Math.max(1, ...texts.map((text) => text.length + 0.7 * (text.match(WIDE)?.length ?? 0)));
}

/**
 * The question, or what came of it. A miss is only an invitation to look.
 * @type {(data: Data, task: Task) => string}
 */
export function prompt({ kind }, { mark, things }) {
  if (mark?.right) return t("Yes! A star!");

  if (mark) return things ? t("Let's count them") : t("Hop with the frog");
  if (kind === "dots") return t("How many are there?");
  if (kind === "missing") return t("Which number is missing?");
  if (kind === "spot") return t("Press when the frog counts wrong");
  return t("What comes next?");
}

/**
 * What the frog got wrong, once that has been shown.
 * @param {Task} task
 */
export function correction({ mark }) {
  if (!mark || mark.slip === null) return null;
  // Translators: two numbers: the one that should have come, and the one that was said.
  return t("It is {right}, not {wrong}", { right: spelt(mark.answer), wrong: spelt(mark.slip) });
}

/**
 * How to answer with one key.
 * @param {Task} task
 */
export const howToAnswer = ({ input_mode }) =>
  input_mode === "taps" ? t("Tap that many times") : t("Press when your answer lights up");

/** @param {Data} data */
export const lastWords = ({ goal }) =>
  goal && goal.stars >= goal.needed ? t("We did it!") : t("Good try!");
