// The number pad, for answers that are typed instead of chosen.

import { kept } from "./browser.js";
import { $, closest, on } from "./dom.js";
import { figures, inWesternDigits, t } from "./words.js";

/** @import { FromPhone, Screen } from "./protocol.js" */

const MOST_DIGITS = 6;

export class Pad {
  /**
   * `swapped` is called when the pad and the three choices have changed places.
   * @param {(message: FromPhone) => void} send
   * @param {() => void} swapped
   */
  constructor(send, swapped) {
    this.send = send;
    this.swapped = swapped;
    this._typed = "";
    /** @type {string | false | undefined} */
    this._question = undefined;
    this._offered = false; // this question may be typed
    this._hasChoices = false;
    $("swap").addEventListener("click", () => this._prefer(!this.replacesTheKeys));
    // On the way down, since a second finger's tap never becomes a click.
    on($("pad"), "pointerdown", "button", (button, event) => {
      event.preventDefault();
      this._enter(button.getAttribute("value") ?? "");
    });
    on($("pad"), "click", "button", (button, { pointerType, detail }) => {
      if (!pointerType && !detail) this._enter(button.getAttribute("value") ?? "");
    });
    addEventListener("keydown", (event) => this._typedOnAKeyboard(event), { capture: true });
  }

  get replacesTheKeys() {
    return this._offered && this._hasChoices && kept.typing === "true";
  }

  /** @param {Screen} screen */
  show({ number_pad, large_labels, keys, body }) {
    const choices = large_labels ? keys.map(({ label }) => label) : [];
    this._hasChoices = choices.length > 0;
    this._offered = number_pad && !choices.some((label) => /\p{L}/u.test(label)); // such as Fizz
    $("pad").hidden = this._hasChoices ? !this.replacesTheKeys : !this._offered;
    $("minus").hidden = this._hasChoices && !choices.some((label) => label.includes("-"));
    $("swap").hidden = !(this._offered && this._hasChoices);
    $("pad").classList.toggle("no-minus", $("minus").hidden);
    $("play").classList.toggle("swappable", !$("swap").hidden);
    // Translators: Buttons that swap three answers to choose from for a number pad, and back.
    $("swap").textContent = this.replacesTheKeys ? t("Show choices") : t("Number pad");
    // Tiles may light in turn while the question stays the same.
    const question = number_pad && JSON.stringify(body.filter(({ kind }) => kind !== "tiles"));
    if (question !== this._question) this._set("");
    this._question = question;
  }

  /** @param {KeyboardEvent} event */
  _typedOnAKeyboard(event) {
    if (!this._offered || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && (!this._typed || closest(event.target, "#pad"))) return;
    const key = inWesternDigits(event.key);
    if (!/^([\d-]|Enter|Backspace)$/.test(key)) return;
    event.preventDefault();
    if ($("pad").hidden && /\d/.test(key)) this._prefer(true);
    if (!$("pad").hidden) this._enter(key);
  }

  /** @param {boolean} typing */
  _prefer(typing) {
    kept.typing = String(typing);
    this.swapped();
  }

  /** @param {string} key */
  _enter(key) {
    const sign = this._typed.startsWith("-") ? "-" : "";
    const digits = this._typed.slice(sign.length);
    if (key === "Backspace") this._set(this._typed.slice(0, -1));
    else if (key === "-") this._set(sign ? digits : `-${digits}`);
    else if (key !== "Enter") this._set(sign + (digits + key).slice(0, MOST_DIGITS));
    else if (digits) {
      this.send({ type: "number", value: Number(this._typed) });
      this._set("");
    }
  }

  /** @param {string} typed */
  _set(typed) {
    this._typed = typed;
    $("typed").textContent = figures(typed);
  }
}
