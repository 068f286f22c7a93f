// The table's sound, on a TV or on /box. One place in the room has it, and the web process says which.

import { kept } from "./browser.js";
import { $, h, patch } from "./dom.js";
import { Link } from "./socket.js";
import { News, Speaker } from "./sound.js";
import { t } from "./words.js";

/** @import { Silencer, SoundPlace, TablePage } from "./protocol.js" */

const LOOK_FOR_REPLACEMENTS_MS = 3000;

export class TableSound {
  /**
   * Opens the TV's socket, and works the page's sound button.
   * @param {object} options
   * @param {(page: TablePage) => void} [options.show] Called for each page, and as `isOn` changes.
   * @param {boolean} [options.autoplay] Whether to take a sound that nothing else is making.
   */
  constructor({ show = () => {}, autoplay = false }) {
    this._show = show;
    this._autoplay = autoplay;
    this._wanted = false; // it was turned on here, and has been neither muted nor taken since
    this._asked = false;
    this._fetching = false;
    /** @type {SoundPlace} */
    this._place = "no page";
    /** @type {TablePage | null} */
    this._page = null;
    this._news = new News();
    this._link = new Link("/ws/tv", {
      heard: (message) => {
        if (message.type === "table") this._hear(message);
        else if (message.type === "sound") this._moveTo(message.place);
      },
      lost: () => this._lose(),
    }).open();
    this._speaker = new Speaker((message) => this._link.send(message));
    this._speaker.context.addEventListener("statechange", () => {
      if (this.isOn && !this._speaker.isAllowed) this._handBack(); // as an iPad does for a call
      this._offer();
    });
    $("sound").addEventListener("click", () => this._toggle());
    addEventListener("ended", () => this._speaker.balance(), { capture: true }); // a pack's clip
    addEventListener("play", () => this._speaker.balance(), { capture: true });
    addEventListener("pagehide", () => this._speaker.stop()); // a browser's voice outlives its page
    setInterval(() => this._fetchRecordings(), LOOK_FOR_REPLACEMENTS_MS);
  }

  get isOn() {
    return this._place === "here";
  }

  /** Call it from a touch, after which a browser allows sound. */
  wake() {
    this._speaker.wake();
  }

  /** @param {TablePage} page */
  _hear(page) {
    this._page = page;
    const news = this._news.in(page.audio);
    if (this.isOn) this._speaker.play(page.audio, page.lang, news);
    this._draw();
    this._offer();
  }

  _toggle() {
    if (this.isOn) {
      kept.muted = "yes";
      this._handBack();
    } else {
      delete kept.muted;
      this._speaker.wake();
      this._link.send({ type: "take_sound", if_free: false });
      this._moveTo("here");
    }
  }

  _handBack() {
    this._link.send({ type: "mute" });
    this._moveTo("no page");
  }

  /** Asks for the sound without a click, if the browser allows it and no other page has it. */
  _offer() {
    const page = this._page;
    if (!page || this._asked || this._place !== "no page" || !this._speaker.isAllowed) return;
    this._asked = this._wanted || (this._autoplay && !kept.muted && !page.has_a_speaker);
    if (this._asked) this._link.send({ type: "take_sound", if_free: true });
  }

  /** @param {SoundPlace} place */
  _moveTo(place) {
    const wasOn = this.isOn;
    [this._place, this._asked] = [place, false];
    if (this.isOn && !wasOn) {
      this._wanted = true;
      if (this._page) this._speaker.play(this._page.audio, this._page.lang);
      this._fetchRecordings();
    } else if (wasOn && !this.isOn) {
      this._wanted = false;
      this._speaker.stop();
    }
    this._draw();
    this._offer();
  }

  /** The box takes the sound back from a page that it has lost, which asks again on its return. */
  _lose() {
    const [wanted, page] = [this._wanted, this._page];
    this._page = null;
    this._news.startAgain();
    this._moveTo("no page");
    this._wanted = wanted;
    if (page) this._show(page);
  }

  /** One at a time, which leaves the browser a connection for a sound that is wanted now. */
  async _fetchRecordings() {
    if (!this.isOn || this._fetching) return;
    this._fetching = true;
    const { recordings } = this._speaker;
    const { replaced, all } = await recordings.refresh();
    this._speaker.renew(replaced);
    for (const name of all) await recordings.get(name);
    this._fetching = false;
  }

  _draw() {
    const [place, page] = [this._place, this._page];
    const nothingSounds = place === "no page" && page && !page.has_a_speaker && !kept.muted;
    $("sound").classList.toggle("inviting", Boolean(nothingSounds));
    $("sound").toggleAttribute("disabled", place === "an unlocked page");
    const state = (this.isOn && page?.silenced_by) || place;
    patch($("sound"), h("span", {}, LABELS[state]()));
    if (page) this._show(page);
    if (this.isOn) this._speaker.balance(); // the scene may have started or stopped a clip
  }
}

/** @type {Record<SoundPlace | Silencer, () => string>} */
const LABELS = {
  here: () => t("Mute"),
  "no page": () => t("Turn sound on"),
  "another page": () => t("Another screen has the sound. Play it here"),
  "an unlocked page": () => t("The host’s screen has the sound"),
  "quiet hours": () => t("No sound: quiet hours"),
  volume: () => t("No sound: the host’s volume is off"),
};
