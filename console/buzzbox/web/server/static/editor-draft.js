// The pack that is being edited. This browser keeps every change to it until it is saved.
//
// A long pack is too big for `localStorage`, and too slow to write at each key. So IndexedDB has two
// records: the questions as they were read, and the changes, which name most of those by number.

/** @import { Written } from "./editor-questions.js" */

/**
 * @typedef {object} Notes All that is kept besides the questions.
 * @property {string} name
 * @property {string} version That of the saved pack which this one may replace unasked.
 * @property {string} pasted
 * @property {number} open The index of the question in the form, or -1.
 * @property {{ count: number, understood: string[], leftOut: string[] } | null} reading
 */

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("buzzbox");
  request.onupgradeneeded = () => request.result.createObjectStore("drafts");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * Makes some requests in one transaction, and gives their results.
 * @param {(drafts: IDBObjectStore) => IDBRequest[]} ask
 */
async function transact(ask) {
  const transaction = (await database).transaction("drafts", "readwrite");
  const requests = ask(transaction.objectStore("drafts"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit?.(); // at once, since the page may be about to go
  });
  return requests.map(({ result }) => result);
}

export class Draft {
  /** @param {string} pack The name of the saved pack that it began as, or "" for a new one. */
  constructor(pack) {
    this.pack = pack;
    /** @type {Written[]} */
    this.questions = [];
    /** @type {Notes} */
    this.notes = { name: "", version: "", pasted: "", open: -1, reading: null };
    this.unsaved = false;
    this.safe = true; // false if the browser would not keep it, as when its disk is full
    /** @type {Map<Written, number> | null} Each question's place in the record of those read. */
    this._read = null;
  }

  /** Takes up where this browser left off, and tells whether it had. */
  async recall() {
    const asked = transact((drafts) => this._keys.map((key) => drafts.get(key)));
    const [read, changes] = await asked.catch(() => []);
    if (!read || !changes) return false;
    this.notes = changes.notes;
    /** @type {(Written | number)[]} */
    const rows = changes.rows;
    this.questions = rows.map((row) => (typeof row === "number" ? read[row] : row));
    this._read = placesOf(read);
    return (this.unsaved = true);
  }

  /** @param {Written[]} questions */
  append(questions) {
    this.questions = this.questions.concat(questions);
    this._read = null;
  }

  /** Call it after each change. */
  async keep() {
    const [readKey, changesKey] = this._keys;
    const read = this._read ? null : [...this.questions];
    const places = (this._read = this._read ?? placesOf(this.questions));
    const rows = this.questions.map((question) => places.get(question) ?? question);
    this.unsaved = true;
    try {
      await transact((drafts) => [
        ...(read ? [drafts.put(read, readKey)] : []),
        drafts.put({ notes: this.notes, rows }, changesKey),
      ]);
      this.safe = true;
    } catch {
      [this.safe, this._read] = [false, null];
    }
  }

  async discard() {
    const keys = this._keys;
    [this.unsaved, this._read] = [false, null];
    await transact((drafts) => keys.map((key) => drafts.delete(key))).catch(() => {});
  }

  get _keys() {
    return [`read:${this.pack}`, `changes:${this.pack}`];
  }
}

/** @param {Written[]} questions */
const placesOf = (questions) => new Map(questions.map((question, at) => [question, at]));
