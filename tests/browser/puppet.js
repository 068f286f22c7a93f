// Run in a page before its own scripts: its socket leads to the test, and its clock can jump.

if (location.host) localStorage.token = "any"; // a parked tab has no storage
window.sent = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.tell = (data) => this.onmessage({ data });
    setInterval(() => this.onmessage?.({ data: "{}" }), 500);
  }
  send(text) {
    window.sent.push(JSON.parse(text));
  }
  close() {}
};

// Its messages were signed by another box than the one that serves it, which would refuse them.
const { fetch: realFetch } = window;
window.withNoVoice = () => {
  window.fetch = async (url, request) =>
    url === "/speech" ? new Response(null, { status: 204 }) : realFetch(url, request);
};

// Time passes only when the test says so, so that a slow machine sees every step of a replay.
let nowMs = 1000;
const redraws = new Map();
const { setTimeout: realTimeout, clearTimeout: realClear } = window;
window.stopTheClock = () => {
  performance.now = () => nowMs;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => nowMs });
  window.setTimeout = (run, ms) => {
    if (!String(run).includes("redraw")) return realTimeout(run, ms);
    const id = realTimeout(() => {});
    redraws.set(id, { run, dueMs: nowMs + ms });
    return id;
  };
  window.clearTimeout = (id) => redraws.delete(id) || realClear(id);
};

/** Jumps to the scene's next step, if it has one within this long. */
window.nextStep = (withinMs = Infinity) => {
  const [[id, next] = []] = [...redraws].sort(([, a], [, b]) => a.dueMs - b.dueMs);
  if (!next || next.dueMs > nowMs + withinMs) return false;
  redraws.delete(id);
  nowMs = Math.max(nowMs, next.dueMs);
  next.run();
  return true;
};

window.jump = (ms) => {
  const untilMs = nowMs + ms;
  while (window.nextStep(untilMs - nowMs));
  nowMs = untilMs;
};

/** Shows a message, and waits until its scene and type have been fetched. */
window.show = async (message) => {
  const [, game] = message.screen?.scene?.name.split("/") ?? [];
  if (game) await (await import("/static/stage.js")).load(game);
  window.tell(JSON.stringify(message));
  void document.body.offsetWidth;
  if (document.fonts.status === "loaded") return;
  await document.fonts.ready;
  await new Promise((resolve) => realTimeout(resolve, 20));
};
