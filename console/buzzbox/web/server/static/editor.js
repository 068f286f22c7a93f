// The pack editor: opens a pack, brings in questions and their media, and saves it.

import { kept } from "./browser.js";
import { $, h, on, patch, phrase } from "./dom.js";
import { Draft } from "./editor-draft.js";
import { QuestionList } from "./editor-list.js";
import { forTheBox, isBlank, LIMITS, problemWith, written } from "./editor-questions.js";
import { ask, sure } from "./host-asking.js";
import { t, withoutIsolates } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Written } from "./editor-questions.js" */
/** @import { PackAnswer } from "./protocol.js" */

const MB = 1_000_000;

const [name, pasted, upload, attach] = ["name", "pasted", "upload", "attach"].map(
  (id) => /** @type {HTMLInputElement} */ ($(id)),
);
const draft = new Draft(new URLSearchParams(location.search).get("pack") ?? "");
const list = new QuestionList(draft, {
  changed,
  deleted: (number, undo) => {
    const back = button(t("Undo"), undo);
    tell("news", [t("Question {number} was deleted.", { number })], { buttons: [back] });
    back.focus();
  },
});
let changes = 0;
let busy = false;

async function start() {
  claim();
  if (!(await draft.recall()) && draft.pack) {
    const answer = await request("news", "questions", { name: draft.pack });
    if (!answer.ok) return;
    draft.append(answer.questions.map(written));
    draft.notes.version = answer.version;
    const copy = withoutIsolates(t("{name} (my copy)", { name: draft.pack }));
    draft.notes.name = answer.version ? draft.pack : copy; // a starter pack has no version
  }
  [name.value, pasted.value] = [draft.notes.name, draft.notes.pasted];
  $("bringing").toggleAttribute("open", !draft.questions.length || pasted.value !== "");
  $("editor").hidden = $("bar").hidden = false;
  list.open(draft.notes.open);
  showReading();
  showState();
  if (draft.notes.open >= 0) $("question-form").scrollIntoView({ block: "nearest" });
}

/** Two tabs would write over each other's draft, so the older one stands down. */
const claim = () => (kept.editing = `${Math.random()} ${draft.pack}`);
addEventListener("storage", ({ key, newValue }) => {
  if (key !== "editing" || newValue?.replace(/^\S+ /, "") !== draft.pack) return;
  $("editor").hidden = $("saving").hidden = true;
  $("elsewhere").hidden = false;
});

function changed() {
  changes += 1;
  if (!busy) patch($("news"));
  draft.keep().then(showState);
  showState();
}

function showState() {
  const { unsaved, safe, notes, pack } = draft;
  const isSaved = !unsaved && pack !== "";
  const notYet = safe
    ? t("Not saved yet. This browser keeps your changes.")
    : t("This browser cannot keep your changes. Save before you leave.");
  patch($("state"), unsaved && notYet);
  $("state").classList.toggle("problem", !safe);
  $("as-a-copy").hidden = !pack || notes.name.trim().toLowerCase() === pack.toLowerCase();
  $("discard").hidden = !unsaved;
  $("save").hidden = isSaved;
  $("play").hidden = !isSaved;
}

/**
 * Reads a file, and adds its questions to the draft. Nothing is saved yet.
 * @param {File} file
 * @param {boolean} isPasted
 * @param {string} [answersAre]
 */
async function bringIn(file, isPasted, answersAre = "") {
  if (isTooBig("reading", file, /\.zip$/i.test(file.name) ? LIMITS.zip_mb : LIMITS.file_mb)) return;
  const answer = await request(
    "reading",
    "read",
    { file: file.name, answers_are: answersAre },
    file,
  );
  if (answer.question === "answers-are") {
    const question = t("Does the answer column give the right choice's text, or its position?");
    const buttons = [
      button(t("Its text"), () => bringIn(file, isPasted, "text")),
      button(t("Its position"), () => bringIn(file, isPasted, "position")),
    ];
    return tell("reading", [question, ...answer.said], { buttons });
  }
  if (!answer.ok) return;
  const [{ notes }, count] = [draft, answer.questions.length];
  if (draft.questions.length + count > LIMITS.questions) {
    const full = t("A pack holds at most {count} questions.", { count: LIMITS.questions });
    return tell("reading", [full], { bad: true });
  }
  list.open(-1);
  list.page = Infinity; // the last, where the new questions will begin
  list.show();
  const added = answer.questions.map(written);
  draft.append(added);
  notes.reading = { count, understood: answer.said, leftOut: answer.left_out };
  const text = isPasted ? pasted.value : "";
  if (isPasted) notes.pasted = pasted.value = "";
  else if (!notes.name)
    notes.name = name.value = file.name.replace(/\.\w+$/, "").slice(0, name.maxLength);
  $("bringing").removeAttribute("open");
  list.show();
  changed();
  showReading([button(t("Undo"), () => takeBack(new Set(added), text))]);
}

/**
 * Undoes an import, but for any of its questions that have been edited since.
 * @type {(added: Set<Written>, text: string) => void}
 */
function takeBack(added, text) {
  draft.questions = draft.questions.filter((question) => !added.has(question));
  draft.notes.reading = null;
  draft.notes.pasted = pasted.value = pasted.value || text;
  $("bringing").setAttribute("open", "");
  list.open(-1);
  changed();
  showReading();
}

/** @param {Element[]} [buttons] */
function showReading(buttons) {
  if (!draft.notes.reading) return patch($("reading"));
  const { count, understood, leftOut } = draft.notes.reading;
  const heading = t("Left out on reading: {count}", { count: leftOut.length });
  const scrolling = { tabindex: 0, role: "group", "aria-label": heading };
  const more = leftOut.length > 0 && [
    h("strong.problem", {}, heading),
    h("div.left-out", scrolling, leftOut.join("\n")),
  ];
  tell("reading", [t("Questions read: {count}", { count }), ...understood], { more, buttons });
}

/** @param {File} file */
async function attachToTheOpenQuestion(file) {
  if (isTooBig("news", file, LIMITS.media_mb)) return;
  const at = draft.notes.open;
  $("questions").setAttribute("inert", ""); // so that the question stays where it is
  const { ok, stored } = await request("news", "media", { file: file.name }, file);
  $("questions").removeAttribute("inert");
  attach.focus();
  if (ok) setMedia(at, file.name, stored);
}

/** @type {(at: number, media: string, stored: string) => void} */
function setMedia(at, media, stored) {
  draft.questions[at] = { ...draft.questions[at], media, stored };
  list.open(at);
  changed();
}

/** @param {string} replaces The version of the pack of this name that may be written over. */
async function save(replaces) {
  const places = [...draft.questions.keys()].filter((at) => !isBlank(draft.questions[at]));
  const faulty = places.find((at) => problemWith(draft.questions[at]));
  if (!name.value.trim()) {
    name.focus();
    return tell("news", [t("Give the pack a name.")], { bad: true });
  }
  if (!places.length) return tell("news", [t("Import some questions, or add one.")], { bad: true });
  if (faulty !== undefined) return pointAt(faulty, [problemWith(draft.questions[faulty])]);

  const body = JSON.stringify(places.map((at) => forTheBox(draft.questions[at])));
  const sent = changes;
  const answer = await request("news", "save", { name: name.value, replaces }, body);
  if (answer.question === "replace") {
    const names = { name: answer.name };
    const question =
      answer.name === draft.pack && replaces
        ? t("{name} has been changed since you opened it. Replace it?", names)
        : t("There is already a pack called {name}. Replace it?", names);
    if (await sure(question, t("Replace"))) await save(answer.version);
  } else if (answer.fault_at !== null) pointAt(places[answer.fault_at], answer.said);
  else if (answer.ok) {
    draft.discard();
    [draft.pack, draft.notes.version] = [answer.name, answer.version];
    history.replaceState(null, "", `?${new URLSearchParams({ pack: answer.name })}`);
    claim();
    kept.savedPack = answer.name;
    if (changes !== sent || pasted.value) changed(); // there is typing that was not in it
    showState();
    tell("news", [
      t("Saved {name}. Questions: {count}", { name: answer.name, count: places.length }),
    ]);
  }
}

/** @type {(at: number, said: string[]) => void} */
function pointAt(at, said) {
  tell("news", [t("Not saved. Look at question {number}.", { number: at + 1 }), ...said], {
    bad: true,
  });
  list.edit(at);
}

/**
 * Has the box do one thing at a time, and says in the place `where` if it is refused.
 * @param {string} where
 * @param {string} job
 * @param {Record<string, string>} query
 * @param {BodyInit} [body]
 * @returns {Promise<PackAnswer>}
 */
async function request(where, job, query, body) {
  setBusy(true);
  tell(where, [t("Working…")]);
  const method = body === undefined ? "GET" : "POST";
  const reply = await ask(`/packs/${job}?${new URLSearchParams(query)}`, { method, body });
  const answer = /** @type {PackAnswer} */ ({ fault_at: null, ...reply });
  setBusy(false);
  if (answer.ok || answer.question) patch($(where));
  else tell(where, [t("Not done"), ...answer.said], { bad: true });
  return answer;
}

/** @param {boolean} now */
function setBusy(now) {
  busy = now;
  for (const id of ["save", "discard", "upload", "attach", "read"])
    $(id).toggleAttribute("disabled", now);
}

/** @type {(where: string, file: File, size: number) => boolean} */
function isTooBig(where, file, size) {
  const over = file.size > size * MB;
  if (over) tell(where, [t("The file is over the limit of {size} MB.", { size })], { bad: true });
  return over;
}

/**
 * @param {string} where
 * @param {string[]} lines The first is the heading.
 * @param {{ bad?: boolean, buttons?: Element[], more?: Child }} options
 */
function tell(where, [first, ...rest], { bad = false, buttons, more } = {}) {
  $(where).classList.toggle("bad", bad);
  patch($(where)); // a button that was kept would keep its old listener
  const lines = rest.map((line) => phrase("p", line));
  patch(
    $(where),
    phrase("strong", first),
    lines,
    more,
    buttons && h("div.host-buttons", {}, buttons),
  );
}

/** @type {(label: string, act: () => void) => HTMLElement | SVGElement} */
function button(label, act) {
  const made = h("button", {}, label);
  made.addEventListener("click", act);
  return made;
}

/** @type {(picker: HTMLInputElement, take: (file: File) => Promise<void>) => void} */
function whenPicked(picker, take) {
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = ""; // or the same file, once it is mended, could not be picked again
    if (file) take(file);
  });
}

whenPicked(upload, (file) => bringIn(file, false));
whenPicked(attach, attachToTheOpenQuestion);
on($("editor"), "input", "#name, #pasted", () => {
  Object.assign(draft.notes, { name: name.value, pasted: pasted.value });
  changed();
});
$("source").addEventListener("submit", (event) => {
  event.preventDefault();
  if (pasted.value.trim()) bringIn(new File([pasted.value], "pasted.txt"), true);
  else pasted.focus();
});
$("detach").addEventListener("click", () => setMedia(draft.notes.open, "", ""));
$("save").addEventListener("click", () => save(draft.notes.version));
$("discard").addEventListener("click", async () => {
  if (!(await sure(t("Discard everything that has not been saved?"), t("Discard")))) return;
  await draft.discard();
  location.reload();
});
$("play").addEventListener("click", () => {
  kept["kiosk" in $("play").dataset ? "kioskPack" : "play"] = draft.pack;
  location.assign("/host");
});
addEventListener("beforeunload", (event) => draft.unsaved && !draft.safe && event.preventDefault());
start();
