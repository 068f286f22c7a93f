// A touch screen's pads. Each is a seat with a socket and a clock of its own, as a phone is, so
// fingers that land together are stamped apart.

import { h, patch } from "./dom.js";
import { nameTag } from "./players.js";
import { keyOf } from "./pressing.js";
import { Link } from "./socket.js";
import { Stage } from "./stage.js";
import { listenForTouches } from "./touching.js";

/** @import { FromPhone, SeatPage } from "./protocol.js" */
/** @import { TouchMenu } from "./scenes/kiosk-data.js" */

const PLACES = [0, 1, 2, 3];
const SILENCE_MS = 3500; // pings come every second
const ASK_AGAIN_MS = 3000; // while another page is the touch screen
const SETTLE_MS = 320; // a tap that comes sooner was meant for what was there before
const TAP_MS = 60;
const FOR_EVERYONE = ["signing", "touch"]; // scenes that take every pad's room, the first first

class Pad {
  /**
   * @param {number} place
   * @param {() => void} changed
   */
  constructor(place, changed) {
    /** @type {SeatPage | null} */
    this.page = null;
    this.changed = changed;
    this._header = h("header");
    const root = /** @type {HTMLElement} */ (h("div.controls"));
    this.element = /** @type {HTMLElement} */ (
      h("div.corner", { hidden: true }, this._header, root)
    );
    this.link = new Link(`/ws/pad/${place}`, {
      silenceMs: SILENCE_MS,
      lost: () => this.show(null),
      heard: (message) => {
        if (message.type === "ping")
          this.send({ type: "pong", n: message.n, t: performance.now() });
        else if (message.type === "seat") this.show(message);
        else if (message.type === "refused") this._askLater();
      },
    });
    /** @type {number | undefined} */
    this._timer = undefined;
    /** @param {FromPhone} message */
    this.send = (message) => this.link.send(message);
    const drawing = () => this._showWhose();
    this.stage = new Stage(root, "pad", { backdrop: root, send: this.send, drawing });
    listenForTouches(this.stage, this.send, () => {});
  }

  get scene() {
    return this.page?.screen.scene?.name;
  }

  get choices() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button.option, .key")]);
  }

  close() {
    clearTimeout(this._timer);
    this.link.close();
    this.page = null;
  }

  /** @param {SeatPage | null} page */
  show(page) {
    this.page = page;
    this.changed();
    if (!page) return;
    const { me, players, screen, brand } = page;
    this.element.style.setProperty("--player", me.colour);
    this.element.dir = document.documentElement.dir;
    this.stage.show({ me, players, screen, brand, table: null });
  }

  _showWhose() {
    const { scene, data, context } = this.stage;
    if (context?.me)
      patch(this._header, nameTag(context.me), h("div", {}, scene.status?.(data, context)));
  }

  _askLater() {
    this.close();
    this.changed();
    this._timer = setTimeout(() => this.link.open(), ASK_AGAIN_MS);
  }
}

export class TouchPads {
  /**
   * @param {HTMLElement} root
   * @param {() => void} changed
   */
  constructor(root, changed) {
    this._root = root;
    this._changed = changed;
    this._pads = PLACES.map((place) => new Pad(place, () => this._arrange()));
    this._first = this._pads[0];
    this._wereUp = false;
    root.append(...this._pads.map((pad) => pad.element));
    this._first.link.open();
    addEventListener("resize", () => this._arrange());
  }

  get areUp() {
    return this._first.page !== null;
  }

  /** Which menu is open. Otherwise people are playing, here or elsewhere. */
  get step() {
    if (this._sole?.scene === "signing") return "signing";
    return this._menu?.step ?? (this._first.page?.me.playing ? "playing" : "watching");
  }

  get mayPause() {
    return Boolean(this._first.page?.may_pause);
  }

  pause() {
    this._first.send({ type: "pause" });
  }

  touchAnywhere() {
    const id = this._menu?.anywhere;
    const hasSettled = performance.now() - this._first.stage.cameAtMs > SETTLE_MS;
    if (id && hasSettled) this._first.send({ type: "do", id });
  }

  /**
   * People touch the choices on the show too. That counts while only one player can answer.
   * @param {number} at
   * @param {number} t
   */
  choose(at, t) {
    const [pad, ...others] = this._pads.filter(
      (each) => !each.element.hidden && each.choices.length,
    );
    const choice = others.length ? undefined : pad?.choices[at];
    if (choice?.dataset.answer)
      pad.send({ type: "answer", id: choice.dataset.answer, t, text: "" });
    else if (choice) {
      pad.send({ type: "key", key: keyOf(choice), down: true, t });
      setTimeout(
        () => pad.send({ type: "key", key: keyOf(choice), down: false, t: performance.now() }),
        TAP_MS,
      );
    }
  }

  /** @returns {TouchMenu | null} */
  get _menu() {
    const scene = this._first.page?.screen.scene;
    return scene?.name === "touch" ? /** @type {TouchMenu} */ (scene.data) : null;
  }

  get _sole() {
    return FOR_EVERYONE.flatMap((name) => this._pads.filter((pad) => pad.scene === name))[0];
  }

  /** The first pad makes this page the touch screen, and the others come and go with it. */
  _arrange() {
    if (this.areUp !== this._wereUp) {
      this._wereUp = this.areUp;
      for (const pad of this._pads.slice(1)) {
        if (this.areUp) pad.link.open();
        else pad.close();
      }
    }
    const sole = this._sole;
    const shown = sole ? [sole] : this._pads.filter((pad) => pad.page?.me.playing);
    for (const pad of this._pads) pad.element.hidden = !shown.includes(pad);
    this._root.classList.toggle("shared", Boolean(sole));
    this._root.classList.toggle("narrow", shown.length > 2 && innerWidth > innerHeight);
    this._root.dataset.count = String(shown.length);
    this._changed();
  }
}
