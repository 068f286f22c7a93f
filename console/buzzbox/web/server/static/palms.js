// Keeps a small child's resting hand from answering: a wide touch, or several that land together.

const WIDEST_FINGER_PX = 100;
const TOGETHER_MS = 80;

/** @param {PointerEvent} event */
const isWide = ({ width, height }) => Math.max(width, height) > WIDEST_FINGER_PX;

/**
 * Holds each touch back for a moment, and passes it on if it was one finger. A finger that comes
 * later still counts, beside a hand that goes on resting.
 * @param {HTMLElement} root
 * @param {() => boolean} isWanted The wait would be unfair in a race.
 */
export function ignorePalms(root, isWanted) {
  /** @type {PointerEvent | null} */
  let held = null;
  let landedMs = -Infinity;

  function passOn() {
    const touch = held;
    held = null;
    touch?.target?.dispatchEvent(new PointerEvent("pointerdown", touch));
  }

  /** @param {PointerEvent} event */
  function landed(event) {
    if (!event.isTrusted || event.pointerType !== "touch" || !isWanted()) return;
    event.stopPropagation();
    const isAlone = event.timeStamp - landedMs > TOGETHER_MS;
    landedMs = event.timeStamp;
    if (isAlone) passOn(); // the timer may be late
    held = isAlone && !isWide(event) ? event : null;
    setTimeout(() => held === event && passOn(), TOGETHER_MS);
  }

  /** @param {PointerEvent} event */
  function changed(event) {
    if (event.pointerId !== held?.pointerId) return;
    if (event.type === "pointercancel" || isWide(event)) held = null;
    if (event.type !== "pointerup") return;
    passOn();
    landedMs = -Infinity;
  }

  root.addEventListener("pointerdown", landed, { capture: true });
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, changed, { capture: true });
}
