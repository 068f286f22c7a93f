// When an event happened, on the clock of `performance.now()`, which the box knows from our pongs.
//
// `event.timeStamp` should be on that clock, and is the better time, as it is from before the event
// waited for the page. But after a device has slept, it can be out by the length of the sleep. An
// event's lag behind `performance.now()` is then that skew plus its wait, and the least lag is the
// best guess at the skew.

const TICK_MS = 50;
const DELIVERY_MS = 150; // the longest that a touch takes to reach a page that is not busy
const ROUNDING_MS = 2; // browsers round both clocks

/** @type {Map<string, number>} By the kind of event, as a touch's clock need not be a key's. */
const skews = new Map();

// A timer may run ahead of an event that has been waiting, so it is the tick before last that counts.
let [freeAtMs, tickedAtMs] = [0, 0];
setInterval(() => ([freeAtMs, tickedAtMs] = [tickedAtMs, performance.now()]), TICK_MS);

/**
 * Gives the event's own stamp while the two clocks agree, and corrects it when they do not.
 * @param {Event} event
 * @returns {number} Milliseconds, as `performance.now()` counts them.
 */
export function timeOf(event) {
  const nowMs = performance.now();
  const kind = (event instanceof PointerEvent && event.pointerType) || event.type;
  const lagMs = nowMs - event.timeStamp;
  const waitMs = lagMs - (skews.get(kind) ?? 0);
  const longestWaitMs = nowMs - freeAtMs + DELIVERY_MS;
  if (waitMs < -ROUNDING_MS || waitMs > longestWaitMs) {
    const agree = lagMs >= -ROUNDING_MS && lagMs <= DELIVERY_MS;
    skews.set(kind, agree ? 0 : lagMs);
  }
  return event.timeStamp + (skews.get(kind) ?? 0);
}
