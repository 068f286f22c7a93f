// Asking the host "are you sure?", and asking the box to do a job.

import { $ } from "./dom.js";
import { t } from "./words.js";

const DOUBLE_TAP_MS = 320;

/** @typedef {{ ok: boolean, said: string[] }} Answer */

/**
 * @param {string} address
 * @param {RequestInit} [request] A POST, unless it says otherwise.
 * @returns {Promise<Answer>}
 */
export async function ask(address, request) {
  try {
    return await (await fetch(address, { method: "POST", ...request })).json();
  } catch {
    return { ok: false, said: [t("The box did not answer. Try again.")] };
  }
}

/** @param {string} action A button's label, such as "End the drill". */
export const asAQuestion = (action) => t("{action}?", { action });

/**
 * Asks before something that cannot be undone. Escape, and the focused button, say no.
 * @param {string} question
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function sure(question, verb) {
  const dialog = /** @type {HTMLDialogElement} */ ($("asking"));
  if (!dialog.showModal) return Promise.resolve(confirm(question)); // Safari before 15.4
  $("question").textContent = question;
  $("yes").textContent = verb;
  // The second half of the double click that asked may land on Yes.
  $("yes").onclick = ({ detail }) => detail < 2;
  $("yes").toggleAttribute("disabled", true);
  setTimeout(() => $("yes").removeAttribute("disabled"), DOUBLE_TAP_MS);
  dialog.returnValue = "";
  dialog.showModal(); // eslint-disable-line oldest/scripts -- it was looked for above
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}
