// The form of the one question that is open. Nothing redraws it while someone types.

import { $, field, findAll, h, patch } from "./dom.js";
import { hasAClip } from "./editor-questions.js";
import { figures, t } from "./words.js";

/** @import { Written } from "./editor-questions.js" */

const PLAIN = /** @type {const} */ (["text", "answers", "margin", "round", "points", "seconds"]);
const USUAL_CHOICES = 4;

/** @param {string} name */
export const input = (name) => field("question-form", name);
/** @param {string} name */
const inputs = (name) =>
  /** @type {HTMLInputElement[]} */ (findAll(`#question-form [name="${name}"]`));
const [choices, ticks, [withChoices, typed]] = ["choice", "right", "kind"].map(inputs);

choices.forEach((choice, at) => {
  choice.setAttribute("aria-label", t("Choice {number}", { number: at + 1 }));
  ticks[at].setAttribute("aria-label", t("Choice {number} is right", { number: at + 1 }));
});

/** @type {(question: Written, at: number) => void} */
export function fill(question, at) {
  for (const name of PLAIN) input(name).value = question[name];
  choices.forEach((choice, place) => {
    choice.value = question.choices[place]?.text ?? "";
    ticks[place].checked = question.choices[place]?.right ?? false;
  });
  (question.typed ? typed : withChoices).checked = true;
  input("position").value = figures(at + 1);
  patch($("number"), t("Question {number}", { number: at + 1 }));
  patch($("attached"), question.stored && attachment(question));
  $("detach").hidden = !question.stored;
  showWhatApplies();
}

/**
 * The question as the form now has it.
 * @type {(before: Written) => Written}
 */
export function read(before) {
  showWhatApplies();
  return {
    ...before,
    ...Object.fromEntries(PLAIN.map((name) => [name, input(name).value])),
    typed: typed.checked,
    choices: choices.map(({ value }, at) => ({ text: value, right: ticks[at].checked })),
  };
}

/** There is always one empty choice to write in, until there are as many as can be asked. */
function showWhatApplies() {
  $("choices").hidden = typed.checked;
  $("typed").hidden = !typed.checked;
  const used = choices.map(({ value }) => value !== "").lastIndexOf(true) + 1;
  findAll(".choice-line").forEach((line, at) => {
    line.hidden = at >= Math.max(used + 1, USUAL_CHOICES);
  });
}

/** @param {Written} question */
function attachment(question) {
  const { media, stored } = question;
  const file = { "data-key": stored, src: `/media/${stored}` };
  return hasAClip(question)
    ? h("audio", { ...file, controls: true, "aria-label": media })
    : h("img", { ...file, alt: media });
}
