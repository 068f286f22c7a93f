// Says a page's speech: in the browser's own voice if it has a local one, or else in the box's.

import { fetchSound } from "./recordings.js";

/** @import { Mixer } from "./mixer.js" */
/** @import { Sentence, Speaking, Speech } from "./protocol.js" */

/**
 * @typedef {object} Turn One speech, from when it is asked for until it ends or is cut short.
 * @property {Speech} speech
 * @property {boolean} begun
 * @property {() => void} stop Silences the sentence that is being said.
 */

const MOST_KEPT = 40; // sentences in the box's voice
const TO_BEGIN_MS = 2500; // some browsers list a voice that never speaks,
const TO_END_MS_PER_LETTER = 300; // or never say that it has finished
const NOVELTY = /speech\.synthesis\.voice|eloquence/i; // Apple's Bells, Zarvox and the like

const synthesis = /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/**
 * Never one that is not local, as that would send pupils' names to a company.
 * @param {string} lang
 */
export function localVoice(lang) {
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    NOVELTY.test(voice.voiceURI)
      ? -1
      : Number(voice.default) + Number(voice.lang === navigator.language);
  return (synthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && voice.lang.toLowerCase().split(/[-_]/)[0] === lang)
    .sort((one, other) => merit(other) - merit(one))[0];
}

export class Voice {
  /**
   * @param {Mixer} mixer
   * @param {(message: Speaking) => void} report
   * @param {() => void} changed Called when `isSpeaking` may have.
   */
  constructor(mixer, report, changed) {
    this._mixer = mixer;
    this._report = report;
    this._changed = changed;
    this.gain = 1;
    /** @type {Turn | null} */
    this._turn = null;
    /** @type {Map<string, Promise<AudioBuffer | null>>} By signature. */
    this._fetched = new Map();
    this._woken = false;
    synthesis?.getVoices(); // Chrome begins to list them only when it is first asked
  }

  get isSpeaking() {
    return Boolean(this._turn?.begun);
  }

  /** iOS lets a page speak only after it has once done so in answer to a touch. */
  wake() {
    if (this._woken || this._turn || !synthesis) return;
    const nothing = new SpeechSynthesisUtterance("");
    nothing.onstart = nothing.onend = () => (this._woken = true); // the end of a scroll won't do
    nothing.onerror = ({ error }) => (this._woken = error !== "not-allowed");
    synthesis.speak(nothing);
  }

  /** @type {(speech: Speech, lang: string, notBefore: Promise<void> | null) => Promise<void>} */
  async say(speech, lang, notBefore) {
    this.hush();
    /** @type {Turn} */
    const turn = { speech, begun: false, stop: () => {} };
    this._turn = turn;
    const voice = localVoice(lang);
    if (!voice) this._prepare(turn);
    const pause = speech.after_ms && new Promise((done) => setTimeout(done, speech.after_ms));
    await Promise.all([notBefore, pause]);
    for (const text of voice ? speech.for_a_browser : []) {
      if (turn === this._turn) await this._utter(turn, text, voice);
      if (!turn.begun) break;
    }
    for (const sentence of turn.begun ? [] : speech.for_the_box) {
      if (turn === this._turn) await this._play(turn, sentence);
    }
    if (turn === this._turn) this._finish(turn);
  }

  hush() {
    const turn = this._turn;
    if (!turn) return;
    turn.stop();
    this._finish(turn);
  }

  /** @param {Turn} turn */
  _begin(turn) {
    if (turn.begun || turn !== this._turn) return;
    turn.begun = true;
    const { timed, take } = turn.speech;
    if (timed) this._report({ type: "speaking", take, finished: false });
    this._changed();
  }

  /** @param {Turn} turn */
  _finish(turn) {
    this._begin(turn); // a game is told both, even if nothing could be said
    this._turn = null;
    const { timed, take } = turn.speech;
    if (timed) this._report({ type: "speaking", take, finished: true });
    this._changed();
  }

  /** @type {(turn: Turn, text: string, voice: SpeechSynthesisVoice) => Promise<void>} */
  _utter(turn, text, voice) {
    return new Promise((resolve) => {
      const utterance = new SpeechSynthesisUtterance(text.replace(/[<>]/g, " ")); // or it is SSML
      Object.assign(utterance, { voice, lang: voice.lang, volume: this.gain });
      const done = () => {
        clearTimeout(patience);
        utterance.onstart = utterance.onend = utterance.onerror = null;
        turn.stop = () => {};
        resolve();
      };
      turn.stop = () => {
        done();
        synthesis?.cancel();
      };
      let patience = setTimeout(turn.stop, TO_BEGIN_MS);
      utterance.onstart = () => {
        clearTimeout(patience);
        patience = setTimeout(turn.stop, TO_BEGIN_MS + text.length * TO_END_MS_PER_LETTER);
        this._begin(turn);
      };
      utterance.onend = utterance.onerror = done;
      synthesis?.speak(utterance);
    });
  }

  /** @type {(turn: Turn, sentence: Sentence) => Promise<void>} */
  async _play(turn, sentence) {
    const recording = await this._fetch(sentence);
    if (!recording || turn !== this._turn || this._mixer.context.state !== "running") return;
    const playing = this._mixer.play(recording, "voice");
    turn.stop = playing.stop;
    this._begin(turn);
    await playing.ended;
  }

  /**
   * One at a time, so that what a page only expects does not hold up another's question.
   * @param {Turn} turn
   */
  async _prepare(turn) {
    const { for_the_box: sentences, expect } = turn.speech;
    for (const sentence of [...sentences, ...expect].slice(0, MOST_KEPT)) {
      if (this._turn && this._turn !== turn) return;
      await this._fetch(sentence);
    }
  }

  /** @param {Sentence} sentence */
  async _fetch(sentence) {
    const [kept, key] = [this._fetched, sentence.signature];
    const request = { method: "POST", body: JSON.stringify(sentence) };
    const fetched = kept.get(key) ?? fetchSound(this._mixer.context, "/speech", request);
    kept.delete(key);
    kept.set(key, fetched);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    const recording = await fetched;
    if (!recording) kept.delete(key);
    return recording;
  }
}
