// The pupils of a class, on the host's page: add, rename, move, merge, mark as left and erase.

import { animal } from "./badges.js";
import { $, h, on, patch, phrase } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { t } from "./words.js";

/** @import { SchoolClass } from "./protocol.js" */
/** @import { Answer } from "./host-asking.js" */
/**
 * @typedef {{
 *   id: number, name: string, label: string, reading: string,
 *   badge: number, has_left: boolean, answers: number,
 * }} Pupil
 * @typedef {[opener: Element, body: Element | null]} Panel
 */

const MOST_SHOWN = 48; // beyond that, the teacher searches
const LONGEST_NAME = 500;
const RECOUNT_MS = 5000; // each count costs the box a process

/** One class is open at a time, and at most one of its pupils. */
const closed = () => ({
  classId: 0,
  announced: -1, // the checksum that the box last gave for the class
  checksum: -1, // that of the pupils here
  /** @type {Pupil[] | null} */
  pupils: null,
  /** @type {Pupil | undefined} */
  chosen: undefined,
  search: "",
  /** @type {Answer} */
  answer: { ok: true, said: [] },
});
let state = closed();
let busy = false;
let redraw = () => {};
let isRecounting = false;

/**
 * @param {() => void} draw Draws the classes again.
 * @returns {(schoolClass: SchoolClass, classes: SchoolClass[]) => Panel}
 */
export function pupilsPanel(draw) {
  redraw = draw;
  onPress("[data-open]", ({ dataset }) => {
    const classId = Number(dataset.open);
    state = { ...closed(), classId: classId === state.classId ? 0 : classId };
    redraw();
  });
  onPress("[data-pupil]", ({ dataset }) => {
    const pupil = pupilNumbered(dataset.pupil);
    state.chosen = pupil === state.chosen ? undefined : pupil;
    state.answer = closed().answer;
    redraw();
    reveal(".pupil-editor");
  });
  onPress("button[data-action]", ({ dataset }) => change(dataset.action ?? "", {}));
  on($("classes"), "submit", "form[data-action]", (element, event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (element));
  });
  on($("classes"), "input", "[type=search]", (input) => {
    state.search = /** @type {HTMLInputElement} */ (input).value;
    redraw();
  });
  return panel;
}

/**
 * The second click of a double one is dropped: something else may be under it by then.
 * @type {(selector: string, handle: (button: HTMLElement) => void) => void}
 */
const onPress = (selector, handle) =>
  on($("classes"), "click", selector, (button, { detail }) => {
    if (detail < 2) handle(button);
  });

/** @param {unknown} id */
const pupilNumbered = (id) => state.pupils?.find((each) => each.id === Number(id));

/** @param {string} selector */
const reveal = (selector) =>
  $("classes").querySelector(selector)?.scrollIntoView({ block: "nearest" });

/** @param {HTMLFormElement} form */
async function submit(form) {
  const { to, ...typed } = Object.fromEntries(new FormData(form));
  const action = form.dataset.action ?? "";
  const details = to ? { to: Number(to) } : typed;
  if (form.closest(".pupil-editor")) await change(action, details);
  else if ((await send(action, details)) && action === "add") form.reset();
}

/**
 * Does something to the chosen pupil, after asking if it cannot be undone.
 * @param {string} action
 * @param {{ to?: number }} details
 */
async function change(action, details) {
  if (!state.chosen || busy) return;
  const { id, label: name } = state.chosen;
  if (action === "forget") {
    const question = t("Erase {name}, with all their answers? This cannot be undone.", { name });
    if (!(await sure(question, t("Erase")))) return;
  } else if (action === "merge") {
    const question = t(
      "Give the answers of {old} to {new}, and keep only {new}? This cannot be undone.",
      {
        old: name,
        new: pupilNumbered(details.to)?.label ?? "",
      },
    );
    if (!(await sure(question, t("Merge")))) return;
  }
  if (!(await send(`pupils/${id}/${action}`, details))) return;
  state.chosen = undefined;
  redraw();
  // The button that had the focus has gone.
  const next = $("classes").querySelector(`[data-pupil="${id}"]`) ?? $("pupils-said");
  /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
}

/**
 * @param {string} path
 * @param {object} details
 * @returns {Promise<boolean>} Whether it was done.
 */
async function send(path, details) {
  if (busy) return false;
  const asking = state;
  busy = true;
  redraw();
  const answer = await ask(`/classes/${state.classId}/${path}`, { body: JSON.stringify(details) });
  busy = false;
  if (answer.ok) patch($("said")); // an import's result may name a pupil who has now gone
  if (state === asking) take((state.answer = answer));
  redraw();
  return answer.ok && state === asking;
}

/** Brings an open list's counts of answers up to date, in a while. */
export function recountAnswers() {
  if (isRecounting || !state.classId) return;
  isRecounting = true;
  setTimeout(() => {
    isRecounting = false;
    if (busy) recountAnswers();
    else if (state.classId) load();
  }, RECOUNT_MS);
}

async function load() {
  const asking = state;
  const answer = await ask(`/classes/${state.classId}/pupils`, { method: "GET" });
  if (state !== asking) return;
  if (!answer.ok) state.answer = answer;
  take(answer);
  redraw();
}

/** @param {Answer & { pupils?: Pupil[], checksum?: number }} answer */
function take({ pupils, checksum = -1 }) {
  if (!pupils) return;
  Object.assign(state, { pupils, checksum });
  state.chosen = pupilNumbered(state.chosen?.id);
}

/**
 * @param {SchoolClass} schoolClass
 * @param {SchoolClass[]} classes
 * @returns {Panel}
 */
function panel({ id, name, checksum }, classes) {
  const isOpen = id === state.classId;
  const opener = h(
    "button.opener",
    { "data-open": id, "aria-expanded": String(isOpen) },
    t("See and edit the pupils"),
  );
  if (!isOpen) return [opener, null];
  if (checksum !== state.announced && !busy) {
    state.announced = checksum;
    if (checksum !== state.checksum) load(); // an import, a command or another page has changed it
  }
  const { ok, said } = state.answer;
  const others = classes.filter((each) => each.id !== id);
  const body = h(
    "div.pupils",
    { "aria-busy": String(busy) },
    oneField("add", t("A new pupil's name"), textField("name", ""), t("Add")),
    state.pupils ? lists(state.pupils, others) : !said.length && h("p.aside", {}, t("Loading…")),
    oneField("rename", t("Rename the class"), textField("name", name), t("Save")),
    h(
      "div.host-note",
      { id: "pupils-said", role: "status", tabindex: -1, is: { bad: !ok } },
      said.map((line) => phrase("p", line)),
    ),
  );
  return [opener, body];
}

/**
 * @param {Pupil[]} pupils
 * @param {SchoolClass[]} others
 */
function lists(pupils, others) {
  const isLong = pupils.length > MOST_SHOWN;
  const wanted = isLong ? searchable(state.search) : "";
  const found = wanted
    ? pupils.filter(({ label, reading }) => searchable(`${label} ${reading}`).includes(wanted))
    : pupils;
  /** @param {Pupil[]} some */
  const list = (some) => [
    h(
      "ul.pupil-tiles",
      {},
      some.slice(0, MOST_SHOWN).map((each) => tile(each, others)),
    ),
    some.length > MOST_SHOWN &&
      h("p.aside", {}, t("{count} more: search for them.", { count: some.length - MOST_SHOWN })),
  ];
  const left = found.filter((each) => each.has_left);
  return [
    isLong && h("label", {}, t("Find a pupil"), h("input", { type: "search", dir: "auto" })),
    wanted && !found.length ? h("p.aside", {}, t("No pupil has that name.")) : null,
    list(found.filter((each) => !each.has_left)),
    left.length ? [h("h3", {}, t("No longer in the class")), ...list(left)] : null,
  ];
}

/** Drops case and accents, and the difference between Arabic and Persian letters. */
const searchable = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\s]/gu, "")
    .replace(/\u064a/g, "\u06cc")
    .replace(/\u0643/g, "\u06a9")
    .toLowerCase();

/**
 * @param {Pupil} pupil
 * @param {SchoolClass[]} others
 */
function tile(pupil, others) {
  const isChosen = pupil === state.chosen;
  return h(
    "li.pupil-tile",
    { "data-key": pupil.id, is: { chosen: isChosen, left: pupil.has_left } },
    h(
      "button",
      { "data-pupil": pupil.id, "aria-expanded": String(isChosen) },
      !pupil.has_left && animal(pupil.badge),
      h(
        "span",
        {},
        h("bdi", {}, pupil.label),
        h("small", {}, t("Answers: {count}", { count: pupil.answers })),
      ),
    ),
    isChosen && editor(pupil, others),
  );
}

/**
 * @param {Pupil} pupil
 * @param {SchoolClass[]} others
 */
function editor(pupil, others) {
  const classmates = (state.pupils ?? []).filter((each) => each !== pupil);
  const twins = classmates.map(({ id, label }) => ({ id, name: label }));
  return h(
    "div.pupil-editor",
    {},
    h(
      "form.host-fields",
      { "data-action": "rename" },
      h("label", {}, t("The pupil's name"), textField("name", pupil.name)),
      h("label", {}, t("How it is said"), textField("reading", pupil.reading)),
      h("button.primary", {}, t("Save")),
    ),
    others.length > 0 && oneField("move", t("Move to another class"), choice(others), t("Move")),
    twins.length > 0 &&
      oneField("merge", t("This is the same child as"), choice(twins), t("Merge")),
    h(
      "div.host-fields",
      {},
      pupil.has_left
        ? h("button", { "data-action": "return" }, t("Bring back to the class"))
        : h("button", { "data-action": "leave" }, t("Mark as left")),
      h("button.danger", { "data-action": "forget" }, t("Erase this pupil")),
    ),
  );
}

/** @type {(action: string, label: string, field: Element, verb: string) => Element} */
const oneField = (action, label, field, verb) =>
  h(
    "form.one-field",
    { "data-action": action, "data-key": action },
    h("label", {}, label, field),
    h("button", {}, verb),
  );

/** @type {(name: "name" | "reading", value: string) => Element} */
const textField = (name, value) =>
  h("input", {
    name,
    value,
    required: name === "name",
    maxlength: LONGEST_NAME,
    dir: "auto",
    autocomplete: "off",
    spellcheck: "false",
  });

/** @param {{ id: number, name: string }[]} options */
const choice = (options) =>
  h(
    "select",
    { name: "to", required: true },
    h("option", { value: "" }, t("Choose…")),
    options.map(({ id, name }) => h("option", { value: id, "data-key": id }, name)),
  );
