// A seat beside a party's TV, for someone with no phone. It is a phone's page in a frame, so the
// box treats it as any other phone.

import { $, closest, h, on, patch, phrase } from "./dom.js";
import { t } from "./words.js";

/** The TV's lists, ballots and choices. The seat has a button of the same key for each. */
const ENTRIES = ".game-card, .cursor-list li, .night-banner .way, .candidate, .option";

export class TvSeat {
  /** @param {() => void} changed Called when the seat has opened or closed. */
  constructor(changed) {
    this._changed = changed;
    /** @type {HTMLIFrameElement | null} */
    this._frame = null;
    /** @type {HTMLInputElement | null} Takes what is typed while the seat is loading. */
    this._early = null;
    on(document, "click", ".play-here", () => this._open());
    on($("stage"), "click", ENTRIES, (entry) => (this._frame ? this._pick(entry) : this._open()));
    addEventListener("keydown", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      if (!isPlain || !["Enter", " "].includes(event.key)) return;
      if (!closest(event.target, "button, a")) this._open();
    });
    // Keys go to whichever page has the focus, and a click on the TV must not take them away.
    addEventListener("click", (event) => {
      if (event.detail) closest(event.target, "button")?.blur();
      if (event.detail) this._focus();
    });
    addEventListener("pointerup", () => this._focus());
    if (history.state?.seated) queueMicrotask(() => this._open()); // the page has been reloaded
  }

  /** The button that opens the seat, while it is closed. */
  offer() {
    if (this._frame) return null;
    return h(
      "button.play-here",
      {},
      phrase("span.why", t("No phone?")),
      phrase("span", t("Play on this screen")),
      h("kbd", {}, "Enter"),
    );
  }

  _open() {
    if (!this._frame) {
      const frame = h("iframe", { src: "/laptop", title: t("Your Buzzbox seat") });
      frame.addEventListener("done", () => this._show(null));
      this._show(/** @type {HTMLIFrameElement} */ (frame));
      this._keepEarlyTyping(frame);
    }
    this._focus();
  }

  _focus() {
    const isLoading = this._early && document.activeElement !== this._frame;
    (isLoading ? this._early : this._frame?.contentWindow)?.focus();
  }

  /**
   * People type their name at once, before the seat has a field for it.
   * @param {Element} frame
   */
  _keepEarlyTyping(frame) {
    const label = { "aria-label": t("Your name"), maxlength: 40, autocomplete: "off" };
    const early = /** @type {HTMLInputElement} */ (h("input.early-name", label));
    let isEntered = false;
    early.addEventListener("keydown", (event) => {
      event.stopPropagation(); // these letters are not the TV's shortcuts
      if (event.key === "Enter" && !event.isComposing) isEntered = Boolean(early.value.trim());
    });
    frame.addEventListener("asking-the-name", (event) => {
      const name = /** @type {CustomEvent<HTMLInputElement>} */ (event).detail;
      if (early.value.trim()) name.value = early.value.trimStart();
      if (isEntered) name.form?.querySelector("button")?.click();
      early.value = "";
      isEntered = false;
    });
    frame.addEventListener("load", () => {
      const hadFocus = document.activeElement === early;
      early.remove();
      this._early = null;
      if (hadFocus) this._focus();
    });
    document.body.append((this._early = early));
  }

  /** @param {HTMLIFrameElement | null} frame */
  _show(frame) {
    this._frame = frame;
    patch($("own-seat"), frame);
    history.replaceState({ seated: Boolean(frame) }, "");
    document.body.classList.toggle("with-own-seat", Boolean(frame));
    if (!frame) focus();
    this._changed();
  }

  /** @param {HTMLElement} entry */
  _pick({ dataset: { key } }) {
    const buttons = this._frame?.contentDocument
      ?.getElementById("stage")
      ?.querySelectorAll("button");
    [...(buttons ?? [])].find(({ dataset }) => key && dataset.key === key)?.click();
  }
}
