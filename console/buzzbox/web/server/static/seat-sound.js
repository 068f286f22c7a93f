// A phone's own small sounds: its touches, what its view says to it alone, and buzzers to try.

import { kept } from "./browser.js";
import { News, Speaker } from "./sound.js";
import { localVoice } from "./voice.js";

/** @import { SeatPage, Speaking } from "./protocol.js" */

const GESTURES = ["click", "submit", "touchend"];
const TOUCH_MS = 12;
const NEWS_MS = [40, 60, 40]; // on, off, on

export class SeatSound {
  /**
   * @param {(message: Speaking) => void} report
   * @param {(page: SeatPage) => void} redraw Called when `voices` may have changed between pages.
   */
  constructor(report, redraw) {
    this._redraw = () => this._page && redraw(this._page);
    window.speechSynthesis?.addEventListener?.("voiceschanged", this._redraw);
    /** @type {Speaker | null} Until the first touch, a browser allows no sound or vibration. */
    this._speaker = null;
    /** @type {SeatPage | null} */
    this._page = null;
    this.news = new News();
    // The tap that joins is the first. iOS needs another after the phone has slept.
    const wake = () => {
      if (!this._speaker) this._speaker = new Speaker(report);
      this._speaker.wake();
      this._catchUp();
    };
    for (const type of GESTURES) addEventListener(type, wake, { capture: true });
    addEventListener("pagehide", () => this._speaker?.stop());
  }

  get isOn() {
    return !kept.silenced;
  }

  /**
   * Whether speech would be heard now: this phone's own, and the table's.
   * @param {SeatPage} page
   */
  voices({ audio: { gains, box_has_a_voice, room_has_a_voice }, lang }) {
    const own = this.isOn && (box_has_a_voice || Boolean(localVoice(lang)));
    return { own: own && gains.voice > 0, room: room_has_a_voice && gains.voice > 0 };
  }

  toggle() {
    if (this.isOn) {
      kept.silenced = "yes";
      this._speaker?.stop();
    } else delete kept.silenced;
    this._redraw();
  }

  /** @param {SeatPage} page */
  hear(page) {
    this._page = page;
    const news = this.news.in(page.audio);
    if (news.sound) this._vibrate(NEWS_MS);
    this._catchUp(news);
  }

  /** It is the same whatever the touch meant, so it tells a neighbour nothing. */
  tap() {
    this._vibrate(TOUCH_MS);
    if (this.isOn) this._speaker?.effect({ name: "tap", notes: [] });
  }

  /** @param {string} name */
  preview(name) {
    this._speaker?.stopEffects();
    if (this.isOn) this._speaker?.effect({ name, notes: [] });
  }

  /** The host may have replaced a buzzer since it was last tried. */
  refresh() {
    this._speaker?.recordings.refresh();
  }

  /** @param {ReturnType<News["in"]>} [news] */
  _catchUp(news) {
    if (this._page && this.isOn) this._speaker?.play(this._page.audio, this._page.lang, news);
  }

  /** @param {VibratePattern} pattern */
  _vibrate(pattern) {
    if (this.isOn && this._speaker) navigator.vibrate?.(pattern);
  }
}
