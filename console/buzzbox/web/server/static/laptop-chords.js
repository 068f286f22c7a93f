// Lets a mouse press two keys at once, which takes two fingers on a phone. A first click marks one
// key, and a click on another presses both.

import { closest } from "./dom.js";
import { keyOf } from "./pressing.js";

/** @import { Binding } from "./protocol.js" */

const MARKED_FOR_MS = 4000;
const HELD_MS = 150;
const FINGERS = [-2, -3]; // no real pointer has these ids

/**
 * @param {HTMLElement} root
 * @param {() => Binding[]} bindings What the keys do now.
 */
export function chordsByMouse(root, bindings) {
  /** @type {HTMLElement | null} */
  let marked = null;
  /** @type {number | undefined} */
  let timer;

  /** @param {HTMLElement | null} button */
  function mark(button) {
    marked?.removeAttribute("data-down");
    (marked = button)?.setAttribute("data-down", "");
    document.body.classList.toggle("half-a-chord", Boolean(button));
    clearTimeout(timer);
    if (button) timer = setTimeout(() => mark(null), MARKED_FOR_MS);
  }

  /** @param {HTMLElement} button */
  function isOnlyForChords(button) {
    const own = bindings().filter(({ key, partner }) => [key, partner].includes(keyOf(button)));
    return own.length > 0 && own.every(({ gesture }) => gesture === "chord");
  }

  /** @param {PointerEvent} event */
  function clicked(event) {
    const [first, button] = [marked, closest(event.target, ".key")];
    if (event.pointerType !== "mouse" || event.button || !button || !isOnlyForChords(button))
      return;
    event.stopPropagation();
    mark(first ? null : button);
    if (!first || first === button) return;
    [first, button].forEach((key, at) => {
      const finger = { pointerId: FINGERS[at], bubbles: true };
      key.dispatchEvent(new PointerEvent("pointerdown", finger));
      setTimeout(() => dispatchEvent(new PointerEvent("pointerup", finger)), HELD_MS);
    });
  }

  root.addEventListener("pointerdown", clicked, { capture: true });
}
