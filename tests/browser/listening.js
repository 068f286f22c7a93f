// Run in a page before its own scripts: notes what it plays, and gives it `voices` that only pretend.

window.played = []; // each recording's length in seconds, to two places
window.sounding = new Set();
const { start: realStart, stop: realStop } = AudioBufferSourceNode.prototype;
Object.assign(AudioBufferSourceNode.prototype, {
  start() {
    window.played.push(Math.round(100 * this.buffer.duration) / 100);
    window.sounding.add(this);
    this.addEventListener("ended", () => window.sounding.delete(this));
    realStart.call(this);
  },
  stop(at) {
    window.sounding.delete(this);
    realStop.call(this, at);
  },
});

window.vibrations = [];
navigator.vibrate = (pattern) => window.vibrations.push(pattern);

window.voices = [];
window.uttered = []; // they go on until the test calls their `onend`
window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
Object.assign(speechSynthesis, {
  getVoices: () => window.voices,
  speak(utterance) {
    window.uttered.push(utterance);
    utterance.onstart?.();
  },
  cancel() {},
});
