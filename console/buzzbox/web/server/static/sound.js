// Plays the audio of each page that the box sends. table-sound.js and seat-sound.js say when.

import { Mixer } from "./mixer.js";
import { Recordings } from "./recordings.js";
import { Voice } from "./voice.js";

/** @import { Playing } from "./mixer.js" */
/** @import { Audio, Music, Sound, Speaking } from "./protocol.js" */
/** @typedef {{ music: Music, playing?: Playing }} Track */

const FADE_S = 0.6;
const TOO_LATE_MS = 700; // a sound that took longer to fetch would be taken for something else
/** @type {typeof AudioContext} */
// eslint-disable-next-line oldest/scripts -- Safari 14.0 has it under the second name
export const Context = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");

/** Tells what is new in each page's audio. Nothing is new in the first, so a reload is silent. */
export class News {
  constructor() {
    /** @type {string[] | null} */
    this._last = null;
  }

  /** @param {Audio} audio */
  in({ sound, speech, music }) {
    const said = speech && [speech.for_a_browser, speech.take];
    const now = [sound, said, music].map((part) => JSON.stringify(part));
    const isNew = now.map((part, at) => this._last !== null && part !== this._last[at]);
    this._last = now;
    return { sound: isNew[0] ? sound : null, speech: isNew[1] ? speech : null, music: isNew[2] };
  }

  /** What comes after a lost connection may be long past. */
  startAgain() {
    this._last = null;
  }
}

export class Speaker {
  /** @param {(message: Speaking) => void} report */
  constructor(report) {
    this.context = new Context({ latencyHint: "interactive" });
    this.recordings = new Recordings(this.context);
    this._mixer = new Mixer(this.context);
    this._voice = new Voice(this._mixer, report, () => this.balance());
    this._gains = { music: 0, effects: 0, voice: 0 };
    /** @type {Track | null} */
    this._track = null;
    /** @type {Promise<void> | null} Until a buzz has been heard out. */
    this._buzz = null;
    this._cuts = 0; // an effect that is still being fetched at a cut is never played
  }

  get isAllowed() {
    return this.context.state === "running";
  }

  /** A browser stays silent until this is called in answer to a click or a touch. */
  wake() {
    if (!this.isAllowed) this.context.resume().catch(() => {});
    this._voice.wake();
  }

  /** @type {(audio: Audio, lang: string, news?: ReturnType<News["in"]>) => void} */
  play({ music, gains }, lang, news) {
    this._gains = gains;
    this._voice.gain = gains.voice;
    if (news?.sound?.alone) this._playAlone(news.sound);
    else if (news?.sound) this.effect(news.sound);
    if (!gains.voice) this._voice.hush();
    else if (news?.speech) this._voice.say(news.speech, lang, this._buzz);
    // A clock that was joined halfway would run out at the wrong time.
    const isDue = music && (music.loops ? gains.music > 0 : news?.music);
    if (music?.name !== this._track?.music.name || (music?.loops && !isDue)) this._stopMusic();
    if (isDue && !this._track) this._startMusic(music);
    this.balance();
  }

  /** @param {Pick<Sound, "name" | "notes">} sound */
  async effect({ name, notes }) {
    if (!this._gains.effects) return;
    const [cuts, askedMs] = [this._cuts, performance.now()];
    const recording = name ? await this.recordings.get(name) : null;
    if (cuts !== this._cuts || performance.now() - askedMs > TOO_LATE_MS) return;
    // While it is not allowed to play, a browser saves sounds up, and would play them all at once.
    if (!this.isAllowed) return;
    await (recording ? this._mixer.play(recording, "effects") : this._mixer.playNotes(notes)).ended;
  }

  stopEffects() {
    this._cuts++;
    this._mixer.stop("effects");
  }

  stop() {
    this.stopEffects();
    this._voice.hush();
    this._stopMusic();
  }

  /** Music ducks under the voice and under a pack's clip, and stops for a buzz. */
  balance() {
    const clip = document.querySelector("audio");
    if (clip) clip.volume = this._gains.effects;
    const ducked = this._voice.isSpeaking || (clip && !clip.ended);
    this._mixer.setGains(this._gains, this._buzz ? "out" : ducked ? "ducked" : "full");
  }

  /** @param {Sound} sound */
  async _playAlone(sound) {
    this.stopEffects();
    const buzz = (this._buzz = this.effect(sound));
    this._voice.hush();
    await buzz;
    if (this._buzz === buzz) this._buzz = null;
    this.balance();
  }

  /**
   * Starts the music again if it is one of these, which have been replaced.
   * @param {string[]} names
   */
  renew(names) {
    const music = this._track?.playing && this._track.music;
    if (!music?.loops || !names.includes(music.name)) return;
    this._stopMusic();
    this._startMusic(music);
  }

  /** @param {Music} music */
  async _startMusic(music) {
    /** @type {Track} */
    const track = { music };
    this._track = track;
    const recording = await this.recordings.get(music.name);
    if (!recording || track !== this._track) return;
    track.playing = music.loops
      ? this._mixer.play(recording, "music", { loop: true, fadeS: FADE_S })
      : this._mixer.play(recording, "clock");
  }

  _stopMusic() {
    this._track?.playing?.stop(this._track.music.loops ? FADE_S : undefined);
    this._track = null;
  }
}
