// Makes words and pictures smaller until they fit. Everything is sized in ems, so one size does it.

const SMALLEST_PX = 4;
const STEP = 0.93; // few sizes, so that a small change of words seldom changes the size

/** @type {WeakMap<Element, { of: string, size: string }>} */
const found = new WeakMap();

// The sizes that were found no longer hold when the type changes under them.
let fontLoads = 0;
document.fonts.addEventListener("loadingdone", () => fontLoads++);

/**
 * Shrinks the only child of each `.fit` within `root`, until it is whole. The box keeps its size.
 * @param {Element} root
 */
export function fitAll(root) {
  const contents = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".fit > *")]);
  for (const content of contents) content.style.fontSize = found.get(content)?.size ?? "";
  const about = `${fontLoads} ${root.clientWidth} ${root.clientHeight}`;
  for (const content of contents) {
    const frame = /** @type {HTMLElement} */ (content.parentElement);
    const parts = content.querySelectorAll("*").length;
    const of = `${about} ${frame.clientWidth} ${frame.clientHeight} ${parts} ${frame.textContent}`;
    if (found.get(content)?.of !== of) found.set(content, { of, size: fit(content, frame) });
  }
}

/** @type {(content: HTMLElement, frame: HTMLElement) => string} */
function fit(content, frame) {
  content.style.fontSize = "";
  let size = parseFloat(getComputedStyle(content).fontSize);
  // Offsets leave out transforms, so an animation under way does not count.
  while (frame.clientWidth && size > SMALLEST_PX) {
    const { offsetWidth: width, offsetHeight: height } = content;
    if (width <= frame.clientWidth + 1 && height <= frame.clientHeight + 1) break;
    content.style.fontSize = `${(size *= STEP)}px`;
  }
  return content.style.fontSize;
}
