// Fetches and decodes the named sounds, and notices when the host replaces one.

/**
 * Null if it cannot be had, for whatever reason: the game goes on without it.
 * @type {(context: BaseAudioContext, url: string, request?: RequestInit) => Promise<AudioBuffer | null>}
 */
export async function fetchSound(context, url, request) {
  try {
    const response = await fetch(url, request);
    if (response.status !== 200) return null;
    const bytes = await response.arrayBuffer();
    // Safari 14.0 has only the form with callbacks.
    return await new Promise((done, failed) =>
      context.decodeAudioData(bytes, done, failed)?.catch(failed),
    );
  } catch {
    return null;
  }
}

export class Recordings {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this._context = context;
    /** @type {Map<string, Promise<AudioBuffer | null>>} */
    this._fetched = new Map();
    /** @type {Record<string, string>} */
    this._versions = {};
  }

  /** @param {string} name */
  async get(name) {
    const fetched = this._fetched.get(name) ?? fetchSound(this._context, `/sounds/${name}`);
    this._fetched.set(name, fetched);
    const recording = await fetched;
    if (!recording) this._fetched.delete(name); // the network may be back next time
    return recording;
  }

  /** Forgets those that have been replaced. Gives their names, and those of all that there are. */
  async refresh() {
    const before = this._versions;
    this._versions = await fetch("/sounds.json")
      .then((response) => response.json())
      .catch(() => before);
    const all = Object.keys(this._versions).filter((name) => this._versions[name]);
    const replaced = all.filter((name) => name in before && this._versions[name] !== before[name]);
    for (const name of replaced) this._fetched.delete(name);
    return { replaced, all };
  }
}
