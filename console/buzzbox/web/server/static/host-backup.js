// The host's card for saving a backup, and for restoring one.

import { $, patch } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { t } from "./words.js";

/** @import { Answer } from "./host-asking.js" */
/** @typedef {Answer & { ticket?: string }} Waiting */

const LOOK_AGAIN_MS = 1000;
const NEWS = "restored"; // in sessionStorage, which outlasts the reload

/** @param {Answer} answer */
function show({ ok, said }) {
  patch($("backup-said"), said.join("\n"));
  $("backup-said").classList.toggle("bad", !ok);
}

/**
 * Does one thing at a time, and says so meanwhile.
 * @param {string} words
 * @param {() => Promise<Answer>} work
 */
async function busy(words, work) {
  const buttons = [$("save-backup"), $("restore-backup")];
  for (const button of buttons) button.toggleAttribute("disabled", true);
  show({ ok: true, said: [words] });
  show(await work());
  for (const button of buttons) button.removeAttribute("disabled");
}

async function save() {
  /** @type {Waiting} */
  const made = await ask("/backup/make");
  if (made.ok) {
    const link = { href: `/backup/file?ticket=${made.ticket}`, download: "" };
    Object.assign(document.createElement("a"), link).click();
  }
  return made;
}

/** @param {File} file */
async function restore(file) {
  /** @type {Waiting} */
  const checked = await ask("/backup/check", { body: file });
  if (!checked.ok) return checked;
  const warning = t("The box restarts, and any game ends. This cannot be undone.");
  const question = [...checked.said, warning].join("\n\n");
  // A count stays on the same line as what it counts.
  const agreed = await sure(question.replace(/ (?=\d+[,.])/g, "\u00a0"), t("Restore"));
  const done = await ask(`/backup/${agreed ? "restore" : "cancel"}?ticket=${checked.ticket}`);
  if (!agreed || !done.ok) return done;
  sessionStorage.setItem(NEWS, done.said.join("\n"));
  show({ ok: true, said: [t("The box is restarting…")] });
  do await new Promise((wake) => setTimeout(wake, LOOK_AGAIN_MS));
  while (!(await ask("/backup/ready", { method: "GET" })).ok);
  location.reload();
  return done;
}

export function backupCard() {
  const chooser = /** @type {HTMLInputElement} */ ($("backup-file"));
  $("save-backup").addEventListener("click", () => busy(t("Making the backup…"), save));
  $("restore-backup").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await busy(t("Checking the backup…"), () => restore(file));
    chooser.value = "";
  });
  let news = sessionStorage.getItem(NEWS);
  sessionStorage.removeItem(NEWS);
  return () => {
    if (!news) return;
    $("backup").toggleAttribute("open", true);
    show({ ok: true, said: [news] });
    // By then, the cards above it have their heights.
    requestAnimationFrame(() => $("backup-said").scrollIntoView({ block: "center" }));
    news = null;
  };
}
