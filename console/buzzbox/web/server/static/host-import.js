// Bringing a class list in: the form, and the steps from it to a confirmed import.

import { $, $select, field, h, on, patch, phrase } from "./dom.js";
import { ask } from "./host-asking.js";
import { columnPicker, commaQuestion, planPreview } from "./host-import-steps.js";
import { t } from "./words.js";

/** @import { HostPage } from "./protocol.js" */
/** @import { Answer } from "./host-asking.js" */
/** @import { Picked, Preview } from "./host-import-steps.js" */

const OFFER_STEPS = ["rename", "keep", "apart"]; // as the import's address names them
const FLAGS = /--(sheet|encoding)/g;

/** @type {Preview | null} What the box last made of the list. */
let preview = null;
/** @type {Picked | null} The columns that are lit, while the teacher is choosing them. */
let picked = null;
/** What the teacher has said about how to read the list. */
let hints = new URLSearchParams();
/** @type {string | null} A class to select, once the box lists it. */
let imported = null;
let busy = false;
let isStale = false; // the form has changed since it was last sent

/** @returns {(page: HostPage) => void} */
export function importForm() {
  let first = true;

  $("roster").addEventListener("submit", (event) => {
    event.preventDefault();
    hints = new URLSearchParams();
    look();
  });
  // A file may be chosen while the last one is being checked, or after its question has come.
  $("roster").addEventListener("input", () => {
    isStale = true;
    hints = new URLSearchParams();
    if (preview) act("back", "");
  });
  on($("classes"), "click", "[data-reimport]", ({ dataset }) => {
    if (busy) return;
    field("roster", "name").value = dataset.reimport ?? "";
    $("adding").toggleAttribute("open", true);
    act("back", "");
  });
  on($("import-steps"), "click", "[data-step]", ({ dataset }, { detail }) => {
    // The second half of a double click would land on the next step.
    const mayRepeat = ["column", "headed", ...OFFER_STEPS, "add"].includes(dataset.step ?? "");
    if (!busy && (mayRepeat || detail < 2)) act(dataset.step, dataset.value ?? "");
  });

  return ({ classes }) => {
    const chosen = classes.find(({ name }) => name === imported);
    if (chosen) [$select("class").value, imported] = [String(chosen.id), null];
    if (first) $("adding").toggleAttribute("open", !classes.length);
    first = false;
  };
}

/**
 * @param {string | undefined} step The `data-step` of what was pressed.
 * @param {string} value
 */
function act(step, value) {
  const plan = preview?.plan;
  if (step === "confirm") return confirmPlan();
  if (step === "cells") {
    hints = new URLSearchParams("commas=split");
    return look();
  }
  if (step === "hint") {
    new URLSearchParams(value).forEach((hint, name) => hints.set(name, hint));
    return look();
  }
  if (step === "picked" && picked) {
    for (const name of ["column", "headed", "commas"]) hints.delete(name);
    for (const column of picked.columns) hints.append("column", String(column));
    if (picked.headed) hints.set("headed", "");
    return look();
  }
  if (step === "back") preview = picked = null;
  if (step === "pick") picked = { columns: [], headed: hints.has("headed") };
  if (step === "headed" && picked) picked.headed = !picked.headed;
  if (step === "column" && picked) {
    const others = picked.columns.filter((column) => column !== Number(value));
    picked.columns = others.length < picked.columns.length ? others : [...others, Number(value)];
  }
  if (step === "add" && plan) plan.add = value === "yes";
  if (step && OFFER_STEPS.includes(step) && plan) plan.offers[Number(value)].choice = step;
  draw();
  if (step === "back") field("roster", "names").focus();
  if (step === "pick") $("import-steps").focus();
}

/**
 * Asks the box what the list would do, and shows that, or the question that comes first.
 * @returns {Promise<void>}
 */
async function look() {
  if (busy) return;
  if (!field("roster", "file").files?.length && !field("roster", "names").value.trim())
    return tell({ ok: false, said: [t("Paste some names, or choose a file.")] });
  patch($("said")); // what it said of the last list is not about this one
  isStale = false;
  const answer = await send([["preview", ""]]);
  if (isStale) return look();
  preview = answer.ok ? { ...answer, said: answer.said.map(withFieldNames) } : null;
  picked = preview?.excerpt && !preview.plan ? { columns: [], headed: false } : null;
  draw();
  if (answer.ok) $("import-steps").focus();
  else tell(answer);
}

async function confirmPlan() {
  if (!preview?.plan) return;
  const { version, add, offers } = preview.plan;
  const choices = offers.map(({ pupil, choice }) => [choice, String(pupil)]);
  imported = field("roster", "name").value.trim();
  const answer = await send([["seen", String(version)], ...choices, ...(add ? [["add", ""]] : [])]);
  if (answer.ok) field("roster", "name").form?.reset();
  preview = null;
  draw();
  tell(answer);
}

/** @param {string[][]} more Fields for the query, beside those of the form. */
async function send(more) {
  const typed = (/** @type {string} */ name) => field("roster", name).value.trim();
  const upload = field("roster", "file").files?.[0];
  const pasted = new Blob([typed("names") && field("roster", "names").value]);
  const query = new URLSearchParams([["name", typed("name")], ...more]);
  hints.forEach((value, name) => query.append(name, value));
  if (upload) {
    query.set("file", upload.name);
    query.set("pasted", String(pasted.size));
    for (const name of ["sheet", "encoding"]) query.set(name, typed(name));
  }
  busy = true;
  $("adding").setAttribute("aria-busy", "true");
  const answer = await ask(`/classes?${query}`, { body: new Blob([pasted, upload ?? ""]) });
  busy = false;
  $("adding").removeAttribute("aria-busy");
  return answer;
}

function draw() {
  $("roster").hidden = Boolean(preview);
  $("import-steps").hidden = !preview;
  const hasText = Boolean(field("roster", "names").value.trim());
  const isPasted = !field("roster", "file").files?.length;
  if (preview?.excerpt && picked)
    patch($("import-steps"), columnPicker(preview.excerpt, picked, isPasted));
  else if (preview?.commas) patch($("import-steps"), commaQuestion(preview.commas));
  else if (preview?.plan) {
    const mayTakeAll = !preview.excerpt || (hasText && !isPasted);
    const name = field("roster", "name").value.trim();
    patch($("import-steps"), planPreview(name, preview, preview.plan, mayTakeAll));
  } else patch($("import-steps"));
}

/**
 * The importer names its command-line flags, which are fields here.
 * @param {string} line
 */
const withFieldNames = (line) =>
  line.replace(FLAGS, (_, flag) => `“${field("roster", flag).labels?.[0].textContent}”`);

/** @param {Answer} answer */
function tell({ ok, said }) {
  $("said").classList.toggle("bad", !ok);
  $("reading").toggleAttribute("open", !ok && said.join().search(FLAGS) >= 0);
  const lines = said.map((line) => phrase("p", withFieldNames(line)));
  patch($("said"), h("strong", {}, ok ? t("Done") : t("Not done")), lines);
  $("said").scrollIntoView({ block: "nearest" });
}
