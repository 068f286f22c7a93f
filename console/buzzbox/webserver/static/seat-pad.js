// The number pad, for answers that are typed instead of chosen.

import { $, on } from "./dom.js";

const MOST_DIGITS = 6;

export class Pad {
  #typed = "";
  #question;

  constructor(send) {
    this.send = send;
    // On the way down, since a second finger's tap never becomes a click.
    on($("pad"), "pointerdown", "button", (button, event) => {
      event.preventDefault();
      this.#enter(button.value);
    });
    on($("pad"), "click", "button", (button, { pointerType, detail }) => {
      if (!pointerType && !detail) this.#enter(button.value);
    });
    addEventListener("keydown", (event) => this.#typedOnAKeyboard(event), { capture: true });
  }

  show({ number_pad, body }) {
    $("pad").hidden = !number_pad;
    // Tiles may light in turn while the question stays the same.
    const question = number_pad && JSON.stringify(body.filter(({ kind }) => kind !== "tiles"));
    if (question !== this.#question) this.#set("");
    this.#question = question;
  }

  #typedOnAKeyboard(event) {
    if ($("pad").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && (!this.#typed || $("pad").contains(event.target))) return;
    if (!/^([\d-]|Enter|Backspace)$/.test(event.key)) return;
    event.preventDefault();
    this.#enter(event.key);
  }

  #enter(key) {
    const [, sign, digits] = this.#typed.match(/(-?)(\d*)/);
    if (key === "Backspace") this.#set(this.#typed.slice(0, -1));
    else if (key === "-") this.#set(sign ? digits : `-${digits}`);
    else if (key !== "Enter") this.#set(sign + (digits + key).slice(0, MOST_DIGITS));
    else if (digits) {
      this.send({ type: "number", value: Number(this.#typed) });
      this.#set("");
    }
  }

  #set(typed) {
    $("typed").textContent = this.#typed = typed;
  }
}
