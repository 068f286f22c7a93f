// What touches and the keyboard do to a phone's scene.

import { closest, find, on } from "./dom.js";
import { timeOf } from "./event-time.js";
import { keyOf, Pressing } from "./pressing.js";

/** @import { FromPhone } from "./protocol.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {(message: FromPhone) => void} Send */

const BUTTONS = "[data-do], [data-pick], [data-tap]";
const ANSWERS = "button[data-answer]:enabled";
const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_PX = 40;
const SHORTCUTS = new Map(Object.entries({ a: "A", s: "B", d: "C" }));

/**
 * @param {Stage} stage
 * @param {Send} send
 * @param {() => void} touched Called for each touch that acts, once it has been sent.
 */
export function listenForTouches(stage, send, touched) {
  listenToKeys(stage.root, send, touched);
  listenToButtons(stage, send, touched);
  listenToAnswers(stage, send, touched);
  /** @param {KeyboardEvent} event */
  const typed = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || closest(event.target, "input")) return;
    // Typing goes to the scene's text box, with no click first.
    if (/^\S$/.test(event.key)) stage.root.querySelector("input")?.focus();
    if (!stage.context || !stage.scene.typed?.(event.key, stage.data, stage.context)) return;
    event.preventDefault();
    stage.redraw();
  };
  addEventListener("keydown", typed, { capture: true });
}

/**
 * A `.key` is one of the seat's three keys: it acts as it goes down, and the browser stamps it.
 * @type {(root: HTMLElement, send: Send, touched: () => void) => void}
 */
function listenToKeys(root, send, touched) {
  /** @type {{ button: HTMLElement | null, atMs: number }} */
  let last = { button: null, atMs: 0 };
  const bounced = new WeakSet();
  new Pressing(root, {
    shortcut(character) {
      const keys = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".key")]);
      if (character !== " " && !SHORTCUTS.has(character)) return null;
      const named = keys.find((key) => keyOf(key) === (SHORTCUTS.get(character) ?? "A"));
      return named ?? (keys.length === 1 ? keys[0] : null);
    },
    changed(button, down, t) {
      if (down) {
        const again = button === last.button && t - last.atMs < DOUBLE_TAP_MS;
        if (again && !button.hasAttribute("data-repeats")) bounced.add(button);
        else last = { button, atMs: t };
      }
      if (down ? bounced.has(button) : bounced.delete(button)) return;
      send({ type: "key", key: keyOf(button), down, t });
      if (down) touched();
    },
  });
}

/** @type {(stage: Stage, send: Send, touched: () => void) => void} */
function listenToButtons(stage, send, touched) {
  /** @param {HTMLElement | null} button */
  const meaningOf = (button) =>
    `${button?.dataset.do} ${button?.dataset.pick} ${button?.dataset.tap}`;
  let aimedAt = "";
  let last = { atMs: -Infinity, x: 0, y: 0 };
  stage.root.addEventListener("pointerdown", (event) => {
    aimedAt = meaningOf(closest(event.target, BUTTONS));
  });
  stage.root.addEventListener("click", (event) => {
    const button = closest(event.target, BUTTONS);
    if (!button || !stage.context) return;
    if (event.detail) {
      // It was a finger, which may have been meant for what was here a moment ago.
      const tap = { atMs: timeOf(event), x: event.clientX, y: event.clientY };
      const near = Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
      const doubled = near && tap.atMs - last.atMs < DOUBLE_TAP_MS;
      if (doubled && !button.hasAttribute("data-repeats")) return;
      if (aimedAt !== meaningOf(button) || tap.atMs - stage.cameAtMs < DOUBLE_TAP_MS) return;
      last = tap;
    }
    const { do: action, pick, tap } = button.dataset;
    if (action) send({ type: "do", id: JSON.parse(action) });
    if (pick) send({ type: "pick", id: JSON.parse(pick) });
    if (tap) stage.scene.tapped?.(JSON.parse(tap), stage.data, stage.context);
    touched();
    stage.redraw();
  });
  stage.root.addEventListener("touchstart", () => {}); // without one, Safari shows no `:active`
}

/**
 * An answer is scored by its stamp, so like a key it acts as the finger lands.
 * @type {(stage: Stage, send: Send, touched: () => void) => void}
 */
function listenToAnswers(stage, send, touched) {
  let lastMs = -Infinity;
  /** @type {(source: HTMLElement, event: Event, text?: string) => void} */
  function answer(source, event, text = source.dataset.text) {
    const t = timeOf(event);
    if (t - Math.max(lastMs, stage.cameAtMs) < DOUBLE_TAP_MS) return;
    lastMs = t;
    send({ type: "answer", id: source.dataset.answer ?? "", t, text });
    touched();
    source.toggleAttribute("data-down", true);
    setTimeout(() => source.removeAttribute("data-down"), DOUBLE_TAP_MS);
  }
  on(stage.root, "pointerdown", ANSWERS, (button, event) => event.button || answer(button, event));
  on(stage.root, "click", ANSWERS, (button, event) => event.detail || answer(button, event));
  on(stage.root, "submit", "form[data-answer]", (form, event) => {
    event.preventDefault();
    const text = /** @type {HTMLInputElement} */ (find(form, "input")).value.trim();
    if (text) answer(form, event, text);
  });
}
