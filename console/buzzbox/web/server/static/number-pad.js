// The number pad, for answers that are typed instead of chosen.

import { h } from "./dom.js";
import { figures, inWesternDigits, t } from "./words.js";

/** @import { Context } from "./stage.js" */

const MOST_DIGITS = 6;

/**
 * Each of its buttons taps `{ pad: KEY }`, which the scene hands to `typeOnThePad`.
 * @param {Context} context
 * @param {string | number} question What has been typed is forgotten when this changes.
 * @param {boolean} withMinus
 */
export function numberPad({ local }, question, withMinus) {
  if (local.pad?.question !== question) local.pad = { question, typed: "" };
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
    h("output", { "data-hint": t("Type it") }, figures(local.pad.typed)),
    withMinus && button("-", "−", t("Minus")),
    button("Backspace", "⌫", t("Delete")),
    [..."1234567890"].map((digit) => button(digit, figures(digit))),
    button("Enter", t("OK")),
  );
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
 */
export function typeOnThePad({ local: { pad }, send }, key) {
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
