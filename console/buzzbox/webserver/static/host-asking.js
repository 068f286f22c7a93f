import { $ } from "./dom.js";

/** Asks before something that cannot be undone. Escape, and the focused button, say no. */
export function sure(question, verb) {
  const dialog = $("asking");
  $("question").textContent = question;
  $("yes").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}
