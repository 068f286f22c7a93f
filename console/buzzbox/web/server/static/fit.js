// Makes words and pictures smaller until they fit. Everything is sized in ems, so one size does it.

const SMALLEST_PX = 4;
const STEP = 0.93; // few sizes, so that a small change of words seldom changes the size

/** @type {WeakMap<Element, { of: string, size: string }>} */
const found = new WeakMap();

/** Forgets the sizes that were found, because the type has changed under them. */
document.fonts.addEventListener("loadingdone", () => generation++);
let generation = 0;

/**
 * Shrinks each `.fit` within `root`, from its style sheet's size, until its only child is whole.
 * @param {Element} root
 */
export function fitAll(root) {
  const frames = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".fit")]);
  const about = `${generation} ${root.clientWidth} ${root.clientHeight}`;
  for (const frame of frames) frame.style.fontSize = found.get(frame)?.size ?? "";
  for (const frame of frames) {
    const parts = frame.querySelectorAll("*").length;
    const of = `${about} ${frame.clientWidth} ${frame.clientHeight} ${parts} ${frame.textContent}`;
    if (found.get(frame)?.of !== of) found.set(frame, { of, size: fit(frame) });
  }
}

/** @param {HTMLElement} frame */
function fit(frame) {
  frame.style.fontSize = "";
  const content = /** @type {HTMLElement | null} */ (frame.firstElementChild);
  let size = parseFloat(getComputedStyle(frame).fontSize);
  // Offsets leave out transforms, so an animation under way does not count.
  while (content && frame.clientWidth && size > SMALLEST_PX) {
    const { offsetWidth: width, offsetHeight: height } = content;
    if (width <= frame.clientWidth + 1 && height <= frame.clientHeight + 1) break;
    frame.style.fontSize = `${(size *= STEP)}px`;
  }
  return frame.style.fontSize;
}
