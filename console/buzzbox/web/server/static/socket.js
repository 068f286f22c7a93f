// A WebSocket that comes back by itself, and shows the page's banner while it is away.

import { $ } from "./dom.js";
import { changeLanguage, speaks } from "./words.js";

/** @import { FromHost, FromPhone, FromTv, Hello, Page, Pin, ToPage } from "./protocol.js" */

const RETRY_MS = [200, 500, 1000, 2000];

export class Link {
  /**
   * @param {string} path
   * @param {object} options
   * @param {(message: ToPage) => void} options.heard
   * @param {() => void} [options.opened]
   * @param {() => void} [options.lost]
   * @param {number} [options.silenceMs] A socket that says nothing for this long is taken for dead.
   */
  constructor(path, { heard, opened = () => {}, lost = () => {}, silenceMs = 0 }) {
    this.path = path;
    this.heard = heard;
    this.opened = opened;
    this.lost = lost;
    this.silenceMs = silenceMs;
    /** @type {WebSocket | null} */
    this._socket = null;
    /** @type {number | undefined} */
    this._timer = undefined;
    this._failures = 0;
    this._wanted = false;
    /** @type {Page | null} */
    this._newest = null;
    this._changing = false;
    // Timers crawl while a phone sleeps, so do not wait for one on waking.
    const hurry = () => this._wanted && !this._socket && !document.hidden && this.open();
    document.addEventListener("visibilitychange", hurry);
    addEventListener("online", hurry);
  }

  open() {
    this._discard();
    this._wanted = true;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this._socket = new WebSocket(`${scheme}://${location.host}${this.path}`));
    socket.onopen = () => this.opened();
    socket.onclose = () => this._retry();
    socket.onmessage = ({ data }) => {
      this._failures = 0;
      this._watch(this.silenceMs);
      this._hear(JSON.parse(data));
      $("offline").hidden = true;
    };
    this._watch(2 * this.silenceMs);
    return this;
  }

  close() {
    this._wanted = false;
    this._discard();
  }

  /**
   * Nothing is queued: a press that arrives after a drop would land in another round.
   * @param {Hello | FromPhone | FromHost | FromTv | Pin} message
   */
  send(message) {
    if (this._socket?.readyState === WebSocket.OPEN) this._socket.send(JSON.stringify(message));
  }

  /**
   * A view in a new language is shown at once, and again when the page has the words for it.
   * @param {ToPage} message
   */
  async _hear(message) {
    this.heard(message);
    if (!("lang" in message)) return;
    this._newest = message;
    if (speaks(message.lang) || this._changing) return;
    this._changing = true;
    await changeLanguage().catch(() => {}); // the next view tries again
    this._changing = false;
    if (!this._socket) return;
    if (this._newest === message) this.heard(message);
    else this._hear(this._newest);
  }

  /** @param {number} ms */
  _watch(ms) {
    clearTimeout(this._timer);
    if (ms) this._timer = setTimeout(() => this._retry(), ms);
  }

  _retry() {
    this._discard();
    $("offline").hidden = false;
    this.lost();
    const wait = RETRY_MS[Math.min(this._failures++, RETRY_MS.length - 1)];
    this._timer = setTimeout(() => this.open(), wait);
  }

  _discard() {
    clearTimeout(this._timer);
    if (!this._socket) return;
    this._socket.onopen = this._socket.onclose = this._socket.onmessage = null;
    this._socket.close();
    this._socket = null;
  }
}

/** The owner may have reset the PIN, and a refused socket does not say so. */
export async function askForThePinIfLocked() {
  const answer = await fetch(location.pathname).catch(() => null);
  if (answer?.status === 401) location.reload();
}
