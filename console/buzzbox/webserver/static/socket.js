// A WebSocket that comes back by itself, and shows the page's banner while it is away.

import { $ } from "./dom.js";
import { changeLanguage, speaks } from "./words.js";

const RETRY_MS = [200, 500, 1000, 2000];

export class Link {
  #socket = null;
  #timer = null;
  #failures = 0;
  #wanted = false;
  #newest = null; // view
  #changing = false;

  /** With `silenceMs`, a socket that says nothing for that long is taken for dead. */
  constructor(path, { heard, opened = () => {}, lost = () => {}, silenceMs = 0 }) {
    Object.assign(this, { path, heard, opened, lost, silenceMs });
    // Timers crawl while a phone sleeps, so do not wait for one on waking.
    const hurry = () => this.#wanted && !this.#socket && !document.hidden && this.open();
    document.addEventListener("visibilitychange", hurry);
    addEventListener("online", hurry);
  }

  open() {
    this.#discard();
    this.#wanted = true;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}${this.path}`));
    socket.onopen = () => this.opened();
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#watch(this.silenceMs);
      this.#hear(JSON.parse(data));
      $("offline").hidden = true;
    };
    this.#watch(2 * this.silenceMs);
    return this;
  }

  close() {
    this.#wanted = false;
    this.#discard();
  }

  /** Nothing is queued: a press that arrives after a drop would land in another round. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** A view in a new language is shown at once, and again when the page has the words for it. */
  async #hear(message) {
    this.heard(message);
    if (!message.lang) return;
    this.#newest = message;
    if (speaks(message.lang) || this.#changing) return;
    this.#changing = true;
    await changeLanguage().catch(() => {}); // the next view tries again
    this.#changing = false;
    if (!this.#socket) return;
    if (this.#newest === message) this.heard(message);
    else this.#hear(this.#newest);
  }

  #watch(ms) {
    clearTimeout(this.#timer);
    if (ms) this.#timer = setTimeout(() => this.#retry(), ms);
  }

  #retry() {
    this.#discard();
    $("offline").hidden = false;
    this.lost();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(() => this.open(), wait);
  }

  #discard() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/** The owner may have reset the PIN, and a refused socket does not say so. */
export async function askForThePinIfLocked() {
  const answer = await fetch(location.pathname).catch(() => null);
  if (answer?.status === 401) location.reload();
}
