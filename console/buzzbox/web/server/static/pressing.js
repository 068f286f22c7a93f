// Buttons that go down and come up, under any number of fingers or from the keyboard.

import { timeOf } from "./event-time.js";

export class Pressing {
  /**
   * `changed(button, down, atMs)` hears each edge of a `.key` within `root`, on the pongs' clock.
   * `shortcut(character)` gives the button that a keyboard key stands for, if any.
   */
  constructor(root, { changed, shortcut }) {
    this.changed = changed;
    this._held = new Map(); // a pointer or a keyboard key -> the button under it
    root.addEventListener("pointerdown", (event) => {
      const button = event.target.closest(".key");
      if (button && event.button === 0) this._down(event.pointerId, button, event);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this._up(event.pointerId, event));
    }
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
    const still = (event) =>
      event.target.closest(".key") && event.cancelable && event.preventDefault();
    root.addEventListener("touchstart", still, { passive: false });
  }

  get busy() {
    return this._held.size > 0;
  }

  _down(source, button, event) {
    this._up(source, event);
    const already = this._isDown(button);
    this._held.set(source, button);
    if (!already) this._report(button, true, event);
  }

  _up(source, event) {
    const button = this._held.get(source);
    if (this._held.delete(source) && !this._isDown(button)) this._report(button, false, event);
  }

  _releaseAll(event) {
    for (const source of [...this._held.keys()]) this._up(source, event);
  }

  _isDown(button) {
    return [...this._held.values()].includes(button);
  }

  _report(button, down, event) {
    this.changed(button, down, timeOf(event));
    button.toggleAttribute("data-down", down);
  }
}

function typedButton(
  { key = "", code = "", target, ctrlKey, metaKey, altKey, defaultPrevented },
  shortcut,
) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || target.matches("input")) return null;
  // Enter and Space belong to whatever has the focus.
  if ((key === "Enter" || key === " ") && target.matches("button, a"))
    return target.closest(".key");
  // A Persian or a kana layout has other letters on the same keys.
  return shortcut((/^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase());
}
