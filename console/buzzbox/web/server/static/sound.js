// The table's tones. A browser stays silent until someone clicks, hence the button.

const LOUDNESS = 0.25;
const RAMP_S = 0.004; // a tone that starts or stops at once clicks
/** @type {typeof AudioContext} */
// eslint-disable-next-line oldest/scripts -- Safari 14.0 has it under the second name
const Context = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");

/** @typedef {{ tone: OscillatorNode, volume: GainNode, ending: boolean }} Voice */

export class Speaker {
  /** @param {HTMLElement} button */
  constructor(button) {
    /** @type {AudioContext | null} */
    this._audio = null;
    /** @type {Voice | null} */
    this._voice = null;
    button.addEventListener("click", () => {
      this._audio?.close();
      this._audio = this._audio ? null : new Context({ latencyHint: "interactive" });
      this._voice = null;
      for (const label of button.children) label.toggleAttribute("hidden");
    });
  }

  get isOn() {
    return this._audio !== null;
  }

  /**
   * Notes are [hertz, ms], and 0 Hz is a rest. They cut off whatever was playing.
   * @param {[number, number][]} notes
   */
  play(notes) {
    const voice = this._newVoice();
    if (!voice) return;
    let at = voice.tone.context.currentTime;
    for (const [hertz, ms] of notes) {
      if (hertz) sound(voice, hertz, at);
      at += ms / 1000;
      voice.volume.gain.setTargetAtTime(0, Math.max(at - 2 * RAMP_S, 0), RAMP_S);
    }
    voice.tone.stop(at + 10 * RAMP_S);
    voice.ending = true;
  }

  /**
   * One tone, until the next call.
   * @param {number} hertz
   */
  hold(hertz) {
    const voice = this._newVoice();
    if (voice && hertz) sound(voice, hertz, voice.tone.context.currentTime);
  }

  /** @returns {Voice | null} */
  _newVoice() {
    if (!this._audio) return null;
    this._voice?.volume.gain.cancelScheduledValues(0);
    this._voice?.volume.gain.setTargetAtTime(0, this._audio.currentTime, RAMP_S);
    // Older Web Audio throws at a second `stop`. The tone is silent until its first comes due.
    if (!this._voice?.ending) this._voice?.tone.stop(this._audio.currentTime + 10 * RAMP_S);
    const [tone, volume] = [this._audio.createOscillator(), this._audio.createGain()];
    tone.type = "triangle";
    volume.gain.value = 0;
    tone.connect(volume);
    volume.connect(this._audio.destination);
    tone.start();
    return (this._voice = { tone, volume, ending: false });
  }
}

/** @type {(voice: Voice, hertz: number, at: number) => void} */
function sound({ tone, volume }, hertz, at) {
  tone.frequency.setValueAtTime(hertz, at);
  volume.gain.setTargetAtTime(LOUDNESS, at, RAMP_S);
}
