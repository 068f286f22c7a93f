// A phone's three keys. They are in the page from the start, and only their words change.

import { $, find, findAll, patch, phrase } from "./dom.js";
import { allAlike, BAR_STEPS, isPlain, KEYS, wording } from "./legend.js";
import { keyOf, Pressing } from "./pressing.js";
import { widthOf } from "./words.js";

/** @import { FromPhone, Screen } from "./protocol.js" */

const SHORTCUTS = new Map([
  ["a", "A"],
  ["s", "B"],
  ["d", "C"],
  [" ", "A"],
]);

const WIDEST_JAPANESE_LINE = 10; // it has no spaces, and may break anywhere
/** @param {string} word */
const unbrokenWidthOf = (word) =>
  widthOf(word) > word.length ? Math.min(widthOf(word), WIDEST_JAPANESE_LINE) : widthOf(word);

const CAPS = findAll(".cap");

/** Tells the style sheet each cap's size, to size its words by. Older browsers lack `cqw`. */
function measureCaps() {
  for (const cap of CAPS) {
    const { width, height } = cap.getBoundingClientRect();
    cap.style.setProperty("--cap-width", `${width}px`);
    cap.style.setProperty("--cap-height", `${height}px`);
  }
}

export class Keys {
  /** @param {(message: FromPhone) => void} send */
  constructor(send) {
    this._wanted = "none"; // or "buzzer", or "three"
    /** @type {string | null | undefined} */
    this._game = undefined;
    const resizes = new ResizeObserver(measureCaps);
    for (const cap of CAPS) resizes.observe(cap);
    this.pressing = new Pressing($("play"), {
      shortcut: (character) => {
        if (this._layout === "none" || !SHORTCUTS.has(character)) return null;
        return $(`key-${this._layout === "buzzer" ? "A" : SHORTCUTS.get(character)}`);
      },
      changed: (button, down, t) => {
        send({ type: "key", key: keyOf(button), down, t });
        if (down) navigator.vibrate?.(15);
        this._settle();
      },
    });
  }

  /**
   * @param {Screen} screen
   * @param {string | null} game
   * @param {boolean} replaced Whether the number pad has the keys' place.
   */
  show(screen, game, replaced) {
    const { keys, menu, bar } = screen;
    // Between rounds the keys stay where they were, so a thumb can wait over its key.
    if (replaced) this._wanted = "none";
    else if (keys.length) this._wanted = allAlike(screen) ? "buzzer" : "three";
    else if (menu || game !== this._game) this._wanted = "none";
    this._game = game;
    for (const name of KEYS) {
      const own = keys.filter(({ key, partner }) => key === name || partner === name);
      const [plain, special] = [own.filter(isPlain), own.filter((key) => !isPlain(key))];
      const length = Math.max(
        1,
        ...plain.flatMap(({ label }) => label.split(" ").map(unbrokenWidthOf)),
      );
      patch(
        find($(`key-${name}`), ".does"),
        plain.map(({ label }) => phrase("bdi.main", label, { style: { "--letters": length } })),
        special.map((key) => phrase("bdi.way", wording(key))),
      );
      $(`key-${name}`).classList.toggle("idle", !own.length);
    }
    $("keys").style.setProperty("--bar", String(bar / BAR_STEPS));
    this._settle();
    measureCaps();
  }

  get _layout() {
    return $("play").dataset.keys;
  }

  /** Nothing moves until the last finger has lifted. */
  _settle() {
    if (!this.pressing.busy) $("play").dataset.keys = this._wanted;
  }
}
