// The host's "are you sure?".

import { $ } from "./dom.js";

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
  dialog.returnValue = "";
  dialog.showModal(); // eslint-disable-line oldest/scripts -- it was looked for above
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}
