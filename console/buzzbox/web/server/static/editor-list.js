// The editor's questions, a page at a time: find, open, add, move and delete them.

import { $, $select, closest, drawing, h, on, patch, phrase } from "./dom.js";
import * as form from "./editor-form.js";
import { blank, hasAClip, offered, problemWith, wholeNumber } from "./editor-questions.js";
import { figures, t } from "./words.js";

/** @import { Draft } from "./editor-draft.js" */
/** @import { Written } from "./editor-questions.js" */

const PER_PAGE = 25;

/** @param {string} outline */
const icon = (outline) => drawing("0 0 24 24", `<path d="${outline}"/>`);
const [UP, DOWN] = [icon("M12 20V5m-7 7l7-7 7 7"), icon("M12 4v15m-7-7l7 7 7-7")];
const TICK = icon("M4 13l5.5 5.5L20 6");
const NOTE = icon("M9 17V5l10-2v12M9 17a3 3 0 1 1-.01 0M19 15a3 3 0 1 1-.01 0");

export class QuestionList {
  /**
   * @param {Draft} draft
   * @param {object} tell
   * @param {() => void} tell.changed
   * @param {(number: number, undo: () => void) => void} tell.deleted
   */
  constructor(draft, { changed, deleted }) {
    this.draft = draft;
    this.changed = changed;
    this.deleted = deleted;
    this.page = 0;
    this._listenToTheList();
    this._listenToTheForm();
  }

  /**
   * Turns to a question and puts it in the form. -1 closes the form.
   * @param {number} at
   */
  open(at) {
    this.draft.notes.open = at;
    if (at >= 0) {
      this._turnTo(at);
      form.fill(this.draft.questions[at], at);
    }
    this.show();
  }

  /** @param {number} at */
  edit(at) {
    this.open(at);
    form.input("text").focus({ preventScroll: true });
    $("question-form").scrollIntoView({ block: "nearest" });
  }

  show() {
    const { questions, notes } = this.draft;
    const found = this._found();
    const pages = Math.ceil(found.length / PER_PAGE);
    this.page = Math.max(0, Math.min(this.page, pages - 1));
    const shown = found.slice(this.page * PER_PAGE, (this.page + 1) * PER_PAGE);
    const lines = (/** @type {number[]} */ some) => some.map((at) => line(questions, at));
    const open = shown.includes(notes.open) ? notes.open : Infinity;
    patch($("before"), lines(shown.filter((at) => at < open)));
    patch($("after"), lines(shown.filter((at) => at > open)));
    $("question-form").hidden = open === Infinity;
    if (open === Infinity) patch($("attached")); // which stops a clip
    patch($("total"), figures(questions.length));
    const none = questions.length ? t("Nothing matches.") : t("Import some questions, or add one.");
    patch($("none"), !found.length && none);
    $("find").hidden = !questions.length;
    this._showPager(found, pages);
  }

  /** @type {(found: number[], pages: number) => void} */
  _showPager(found, pages) {
    const options = Array.from({ length: pages }, (_, page) => {
      const last = Math.min(found.length, (page + 1) * PER_PAGE) - 1;
      return new Option(figures(`${found[page * PER_PAGE] + 1}–${found[last] + 1}`));
    });
    patch($("page"), options);
    $select("page").selectedIndex = this.page;
    $("pager").hidden = pages < 2;
    $("earlier").toggleAttribute("disabled", this.page === 0);
    $("later").toggleAttribute("disabled", this.page === pages - 1);
  }

  /** The indexes of the questions that have the words in the Find box. */
  _found() {
    const { questions } = this.draft;
    const words = $select("find").value.trim().toLowerCase();
    const matches = (/** @type {Written} */ question) =>
      [question.text, question.round, ...offered(question).map(({ text }) => text)].some((text) =>
        text.toLowerCase().includes(words),
      );
    return [...questions.keys()].filter((at) => !words || matches(questions[at]));
  }

  /** @param {number} at */
  _turnTo(at) {
    if (!this._found().includes(at)) $select("find").value = "";
    this.page = Math.floor(this._found().indexOf(at) / PER_PAGE);
  }

  /** @type {(from: number, to: number) => void} */
  _move(from, to) {
    const { questions, notes } = this.draft;
    const open = questions[notes.open];
    questions.splice(to, 0, ...questions.splice(from, 1));
    this.open(questions.indexOf(open));
    this._turnTo(to);
    this.show();
    this.changed();
  }

  /** @type {(at: number, question: Written) => void} */
  _insert(at, question) {
    this.draft.questions.splice(at, 0, question);
    this.edit(at);
    this.changed();
  }

  /** @param {number} page */
  _turn(page) {
    this.page = page;
    this.open(-1);
    $("questions").scrollIntoView();
  }

  _listenToTheList() {
    const placeOf = (/** @type {Element} */ each) => Number(closest(each, "li")?.dataset.key);
    on($("questions"), "click", ".asked", (button) => this.edit(placeOf(button)));
    on($("questions"), "click", "[data-step]", (button) => {
      const [from, { step }] = [placeOf(button), button.dataset];
      this._move(from, from + Number(step));
      focus(`[data-key="${from + Number(step)}"] [data-step="${step}"]`);
    });
    $("add").addEventListener("click", () => {
      const { questions } = this.draft;
      this._insert(questions.length, blank(questions[questions.length - 1]));
    });
    $("find").addEventListener("input", () => {
      this.page = 0;
      this.open(-1);
    });
    $("earlier").addEventListener("click", () => this._turn(this.page - 1));
    $("later").addEventListener("click", () => this._turn(this.page + 1));
    $("page").addEventListener("change", () => this._turn($select("page").selectedIndex));
  }

  _listenToTheForm() {
    const { draft } = this;
    const position = form.input("position");
    on($("question-form"), "input", "[name]:not([name=position])", () => {
      draft.questions[draft.notes.open] = form.read(draft.questions[draft.notes.open]);
      this.changed();
    });
    position.addEventListener("change", () => {
      const to = Math.min(wholeNumber(position.value), draft.questions.length) - 1;
      if (to >= 0) this._move(draft.notes.open, to);
      else position.value = figures(draft.notes.open + 1);
      $("question-form").scrollIntoView({ block: "nearest" });
    });
    $("question-form").addEventListener("submit", (event) => {
      const at = draft.notes.open;
      event.preventDefault();
      this.open(-1);
      focus(`[data-key="${at}"] .asked`);
    });
    $("delete").addEventListener("click", () => {
      const at = draft.notes.open;
      const [gone] = draft.questions.splice(at, 1);
      this.open(-1);
      this.changed();
      this.deleted(at + 1, () => this._insert(at, gone));
    });
  }
}

/** @param {string} selector */
const focus = (selector) =>
  /** @type {HTMLElement | null} */ ($("questions").querySelector(selector))?.focus();

/** @type {(questions: Written[], at: number) => Element} */
function line(questions, at) {
  const question = questions[at];
  const { text, round, points, seconds, stored } = question;
  const [number, problem] = [at + 1, problemWith(question)];
  const answers = offered(question).map(({ text, right }) =>
    h(
      "span.offered",
      { is: { right } },
      right && TICK({ "aria-label": t("Correct") }),
      phrase("bdi", text),
    ),
  );
  const worth = t("Points: {points} · {seconds} s", { points, seconds });
  /** @type {(step: number, label: string, art: Element) => Element} */
  const arrow = (step, label, art) =>
    h(
      "button.tool",
      { "data-step": step, "aria-label": label, disabled: !questions[at + step] },
      art,
    );
  return h(
    "li",
    { "data-key": at },
    round && round !== questions[at - 1]?.round && phrase("h3", round),
    h(
      "button.asked",
      {},
      h("b", {}, figures(number)),
      h(
        "span.wording",
        {},
        phrase("strong", text),
        h("span.answers", {}, answers),
        problem ? h("small.problem", {}, problem) : h("small", {}, worth),
      ),
      stored &&
        (hasAClip(question)
          ? NOTE({ "aria-label": question.media })
          : h("img", { src: `/media/${stored}`, alt: question.media })),
    ),
    arrow(-1, t("Move question {number} up", { number }), UP()),
    arrow(1, t("Move question {number} down", { number }), DOWN()),
  );
}
