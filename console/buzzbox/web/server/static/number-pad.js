// The number pad, for answers that are typed instead of chosen.

import { kept } from "./browser.js";
import { closest, h, on } from "./dom.js";
import { figures, inWesternDigits, t } from "./words.js";

/** @import { Context } from "./stage.js" */

const MOST_DIGITS = 6;
const BUTTONS = ".number-pad button";

// A button acts on the way down, since a second finger's tap never becomes a click.
on(document, "pointerdown", BUTTONS, (button, event) => event.button === 0 && button.click());
addEventListener(
  "click",
  (event) => {
    const byAPointer = event.pointerType || event.detail;
    if (byAPointer && closest(event.target, BUTTONS)) event.stopPropagation();
  },
  { capture: true },
);

/** Whether whoever has this browser would rather type an answer than choose one. */
export const prefersThePad = () => kept.typing === "true";

/** @param {boolean} typing */
export function preferThePad(typing) {
  kept.typing = String(typing);
}

/**
 * Each of its buttons taps `{ pad: KEY }`, which the scene hands to `typeOnThePad`.
 * @param {Context} context
 * @param {string | number} question What has been typed is forgotten when this changes.
 * @param {boolean} withMinus
 */
export function numberPad({ local }, question, withMinus) {
  const { typed } = padFor(local, question);
  /** @type {(pad: string, face: string, label?: string) => Element} */
  const button = (pad, face, label) => {
    const attributes = {
      "data-tap": JSON.stringify({ pad }),
      "data-key": pad,
      "aria-label": label,
    };
    return h(
      "button.push",
      { ...attributes, "data-repeats": true, is: { primary: pad === "Enter" } },
      face,
    );
  };
  return h(
    "div.number-pad",
    { role: "group", "aria-label": t("Number pad"), dir: "ltr", is: { signed: withMinus } },
    withMinus && button("-", "−", t("Minus")),
    h("output", { "data-hint": t("Type it") }, figures(typed.replace("-", "−"))),
    button("Backspace", "⌫", t("Delete")),
    button("Enter", t("OK")),
    [..."1234567890"].map((digit) => button(digit, figures(digit))),
  );
}

/** @type {(local: Context["local"], question: string | number) => { typed: string }} */
function padFor(local, question) {
  if (local.pad?.question !== question) local.pad = { question, typed: "" };
  return local.pad;
}

/**
 * The pad's key that a keyboard's stands for, in any script's digits.
 * @param {string} key
 */
export const padKeyOf = (key) => inWesternDigits(key).match(/^([\d-]|Enter|Backspace)$/)?.[0];

/**
 * Returns whether the key did anything.
 * @param {Context} context
 * @param {string} key
 * @param {string | number} [question] For a pad that has yet to be drawn.
 */
export function typeOnThePad({ local, send }, key, question = local.pad.question) {
  const pad = padFor(local, question);
  const sign = pad.typed.startsWith("-") ? "-" : "";
  const digits = pad.typed.slice(sign.length);
  if (key === "Backspace") pad.typed = pad.typed.slice(0, -1);
  else if (key === "-") pad.typed = sign ? digits : `-${digits}`;
  else if (key !== "Enter") pad.typed = sign + (digits + key).slice(0, MOST_DIGITS);
  else if (!digits) return false;
  else {
    send({ type: "number", value: Number(pad.typed) });
    pad.typed = "";
  }
  return true;
}
