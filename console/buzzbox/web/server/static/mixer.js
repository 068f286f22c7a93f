// Adds up what a page plays: effects, music and the box's voice, each at its own gain.

/** @import { Gains } from "./protocol.js" */
/** @typedef {"music" | "clock" | "effects" | "voice"} Channel */
/** @typedef {{ ended: Promise<void>, stop: (fadeS?: number) => void }} Playing */

const CUT_S = 0.02; // a sound that stops at once clicks
const TONE_LOUDNESS = 0.2;
const TONE_RAMP_S = 0.004;
const DUCKED = 0.25;
const [DUCK_S, RECOVER_S] = [0.1, 0.9];
const LIMITER = { threshold: -6, knee: 0, ratio: 20, attack: 0.001, release: 0.15 };
const LIMITER_MAKEUP = 1.48; // Web Audio's compressor adds this gain, which cannot be turned off

export class Mixer {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    const limiter = context.createDynamicsCompressor();
    for (const [name, value] of Object.entries(LIMITER)) Reflect.get(limiter, name).value = value;
    limiter.connect(this._gain(1 / LIMITER_MAKEUP, context.destination));
    /** @type {Record<Channel, GainNode>} */
    this._channels = {
      music: this._gain(0, limiter),
      clock: this._gain(0, limiter),
      effects: this._gain(0, limiter),
      voice: this._gain(0, limiter),
    };
    /** @type {Map<Playing, Channel>} */
    this._playing = new Map();
  }

  /**
   * @param {Gains} gains
   * @param {"full" | "ducked" | "out"} background How much of the music and the clock is heard.
   */
  setGains({ music, effects, voice }, background = "full") {
    const share = { full: 1, ducked: DUCKED, out: 0 }[background];
    const seconds = { full: RECOVER_S, ducked: DUCK_S, out: CUT_S }[background];
    const clock = background === "out" ? 0 : effects;
    this._glide(this._channels.music, music * share, seconds);
    this._glide(this._channels.clock, clock, CUT_S);
    this._channels.effects.gain.value = effects;
    this._channels.voice.gain.value = voice;
  }

  /** @type {(recording: AudioBuffer, channel: Channel, how?: { loop?: boolean, fadeS?: number }) => Playing} */
  play(recording, channel, { loop = false, fadeS = 0 } = {}) {
    const source = this.context.createBufferSource();
    [source.buffer, source.loop] = [recording, loop];
    const volume = this._gain(fadeS ? 0 : 1, this._channels[channel]);
    if (fadeS) this._glide(volume, 1, fadeS);
    return this._start(source, volume, channel);
  }

  /** @param {[number, number][]} notes As [hertz, ms], where 0 Hz is a rest. */
  playNotes(notes) {
    const tone = this.context.createOscillator();
    const envelope = this._gain(0, this._channels.effects);
    tone.type = "triangle";
    let at = this.context.currentTime;
    for (const [hertz, ms] of notes) {
      if (hertz) tone.frequency.setValueAtTime(hertz, at);
      if (hertz) envelope.gain.setTargetAtTime(TONE_LOUDNESS, at, TONE_RAMP_S);
      at += ms / 1000;
      envelope.gain.setTargetAtTime(0, Math.max(at - 2 * TONE_RAMP_S, 0), TONE_RAMP_S);
    }
    return this._start(tone, envelope, "effects", at + 10 * TONE_RAMP_S);
  }

  /** @param {Channel} channel */
  stop(channel) {
    for (const [playing, on] of this._playing) if (on === channel) playing.stop();
  }

  /** @type {(source: AudioScheduledSourceNode, volume: GainNode, channel: Channel, endsAt?: number) => Playing} */
  _start(source, volume, channel, endsAt) {
    let ending = endsAt !== undefined; // older Web Audio throws at a second `stop`
    /** @type {Playing} */
    const playing = {
      ended: new Promise((resolve) => (source.onended = () => resolve())),
      stop: (fadeS = CUT_S) => {
        this._glide(volume, 0, fadeS);
        if (!ending) source.stop(this.context.currentTime + 2 * fadeS);
        ending = true;
      },
    };
    source.connect(volume);
    source.start();
    if (ending) source.stop(endsAt);
    this._playing.set(playing, channel);
    playing.ended.then(() => {
      this._playing.delete(playing);
      volume.disconnect();
    });
    return playing;
  }

  /** @type {(value: number, into: AudioNode) => GainNode} */
  _gain(value, into) {
    const node = this.context.createGain();
    node.gain.value = value;
    node.connect(into);
    return node;
  }

  /** @type {(node: GainNode, to: number, seconds: number) => void} */
  _glide({ gain }, to, seconds) {
    gain.cancelScheduledValues(this.context.currentTime);
    gain.setTargetAtTime(to, this.context.currentTime, seconds / 3); // by then it is 95% there
  }
}
