// Buttons that go down and come up, under any number of fingers or from the keyboard.

import { closest } from "./dom.js";
import { timeOf } from "./event-time.js";

/** @import { KeyEdge } from "./protocol.js" */

/**
 * @typedef {number | string} Source A pointer's id, or a keyboard key's code.
 * @typedef {(character: string) => HTMLElement | null | undefined} Shortcut
 */

export class Pressing {
  /**
   * `changed(button, down, atMs)` hears each edge of a `.key` within `root`, on the pongs' clock.
   * `shortcut(character)` gives the button that a keyboard key stands for, if any.
   * @param {HTMLElement} root
   * @param {object} options
   * @param {(button: HTMLElement, down: boolean, atMs: number) => void} options.changed
   * @param {Shortcut} options.shortcut
   */
  constructor(root, { changed, shortcut }) {
    this.changed = changed;
    /** @type {Map<Source, HTMLElement>} */
    this._held = new Map();
    root.addEventListener("pointerdown", (event) => {
      const button = closest(event.target, ".key");
      if (button && event.button === 0) this._down(event.pointerId, button, event);
    });
    addEventListener("pointerup", (event) => this._up(event.pointerId, event));
    addEventListener("pointercancel", (event) => this._up(event.pointerId, event));
    addEventListener("keydown", (event) => {
      const button = typedButton(event, shortcut);
      if (!button) return;
      event.preventDefault();
      if (!event.repeat) this._down(event.code, button, event);
    });
    addEventListener("keyup", (event) => this._up(event.code, event));
    // The releases would go to another window, and the key would stay down for ever.
    addEventListener("blur", (event) => this._releaseAll(event));
    document.addEventListener("visibilitychange", (event) => this._releaseAll(event));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // Safari zooms on a double tap, and shows a loupe on a hold, whatever the style sheet says.
    /** @param {TouchEvent} event */
    const still = (event) =>
      closest(event.target, ".key") && event.cancelable && event.preventDefault();
    root.addEventListener("touchstart", still, { passive: false });
  }

  /**
   * @param {Source} source
   * @param {HTMLElement} button
   * @param {Event} event
   */
  _down(source, button, event) {
    this._up(source, event);
    const already = this._isDown(button);
    this._held.set(source, button);
    if (!already) this._report(button, true, event);
  }

  /**
   * @param {Source} source
   * @param {Event} event
   */
  _up(source, event) {
    const button = this._held.get(source);
    this._held.delete(source);
    if (button && !this._isDown(button)) this._report(button, false, event);
  }

  /** @param {Event} event */
  _releaseAll(event) {
    for (const source of [...this._held.keys()]) this._up(source, event);
  }

  /** @param {HTMLElement} button */
  _isDown(button) {
    return [...this._held.values()].includes(button);
  }

  /**
   * @param {HTMLElement} button
   * @param {boolean} down
   * @param {Event} event
   */
  _report(button, down, event) {
    this.changed(button, down, timeOf(event));
    button.toggleAttribute("data-down", down);
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {Shortcut} shortcut
 */
function typedButton(
  { key = "", code = "", target, ctrlKey, metaKey, altKey, defaultPrevented },
  shortcut,
) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || closest(target, "input")) return null;
  // Enter and Space belong to whatever has the focus.
  if ((key === "Enter" || key === " ") && closest(target, "button, a"))
    return closest(target, ".key");
  // A Persian or a kana layout has other letters on the same keys.
  return shortcut((/^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase());
}

/**
 * Which of A, B and C a `.key` is.
 * @param {HTMLElement} button
 */
export const keyOf = (button) => /** @type {KeyEdge["key"]} */ (button.getAttribute("value"));
