// A question as the editor holds it, which may be half written, and as the box takes it.

import { $ } from "./dom.js";
import { figures, inWesternDigits, t } from "./words.js";

/** @import { PackQuestion } from "./protocol.js" */

/**
 * @typedef {object} Written Each field as it was typed. It is replaced, and never changed.
 * @property {string} text
 * @property {boolean} typed Whether `answers` count, or `choices`. The others are kept meanwhile.
 * @property {{ text: string, right: boolean }[]} choices
 * @property {string} answers One a line.
 * @property {string} margin
 * @property {string} round
 * @property {string} points
 * @property {string} seconds
 * @property {string} media The name that its picture or clip came with.
 * @property {string} stored The name under which the box serves that.
 */

/**
 * @type {{
 *   questions: number, points: [number, number], seconds: [number, number],
 *   file_mb: number, zip_mb: number, media_mb: number, clips: string[],
 * }}
 */
export const LIMITS = JSON.parse($("limits").textContent ?? "");

/** @type {(question: PackQuestion) => Written} */
export const written = ({ answers, choices, points, seconds, ...rest }) => ({
  ...rest,
  typed: choices.length === 0,
  choices: choices.map((text) => ({ text, right: answers.includes(text) })),
  answers: choices.length ? "" : answers.join("\n"),
  points: figures(points),
  seconds: figures(seconds),
});

/**
 * An empty question, of the same kind and round as the one before it.
 * @param {Written} [before]
 * @returns {Written}
 */
export function blank(before) {
  const { typed = false, round = "", points = figures(1), seconds = figures(20) } = before ?? {};
  const empty = { text: "", choices: [], answers: "", margin: "", media: "", stored: "" };
  return { ...empty, typed, round, points, seconds };
}

/** @param {Written} question */
export const isBlank = ({ text, answers, choices, media }) =>
  ![text, answers, media, ...choices.map((choice) => choice.text)].join("").trim();

/**
 * Its choices, or else its accepted answers, which are all right.
 * @param {Written} question
 */
export const offered = ({ typed, answers, choices }) =>
  (typed ? answers.split("\n").map((text) => ({ text, right: true })) : choices).filter(
    ({ text }) => text.trim(),
  );

/**
 * @param {Written} question
 * @returns {PackQuestion}
 */
export function forTheBox(question) {
  const { text, typed, round, margin, media, stored } = question;
  const all = offered(question);
  return {
    ...{ text, round, media, stored },
    answers: all.filter(({ right }) => right).map(({ text }) => text),
    choices: typed ? [] : all.map(({ text }) => text),
    margin: typed ? margin : "",
    points: wholeNumber(question.points),
    seconds: wholeNumber(question.seconds),
  };
}

/**
 * What keeps it from being asked, or "". The box has the last word, but gives it in English.
 * @param {Written} question
 */
export function problemWith(question) {
  const { text, answers, choices, points, seconds } = forTheBox(question);
  if (!text.trim()) return t("Write the question.");
  if (question.typed && !answers.length) return t("Give an answer.");
  if (!question.typed && choices.length < 2) return t("Give at least two choices.");
  if (!answers.length) return t("Tick the right choice.");
  return (
    outside(t("Points"), points, LIMITS.points) || outside(t("Seconds"), seconds, LIMITS.seconds)
  );
}

/** @type {(field: string, value: number, limits: [number, number]) => string} */
const outside = (field, value, [least, most]) =>
  value >= least && value <= most
    ? ""
    : t("{field}: give a whole number from {least} to {most}.", { field, least, most });

/** @param {string} text */
export function wholeNumber(text) {
  const digits = inWesternDigits(text).trim();
  return /^\d+$/.test(digits) ? Number(digits) : NaN;
}

/** @param {Written} question */
export const hasAClip = ({ stored }) => LIMITS.clips.some((suffix) => stored.endsWith(suffix));
