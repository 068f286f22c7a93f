// Makes words and pictures smaller until they fit. Everything is sized in ems, so one size does it.

const MOST_STEPS = 24;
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
  if (!contents.length) return;
  for (const content of contents) content.style.fontSize = found.get(content)?.size ?? "";
  const about = `${fontLoads} ${root.clientWidth} ${root.clientHeight}`;
  const changed = contents
    .map((content) => ({ content, of: `${about} ${describe(content)}` }))
    .filter(({ content, of }) => found.get(content)?.of !== of);
  for (const { content } of changed) content.style.fontSize = "";
  // All are measured before any is changed, so each step costs one layout however many there are.
  let left = changed.map(({ content }) => content);
  for (let step = 0; step < MOST_STEPS && left.length; step++) {
    left = left.filter(overflows);
    const sizes = left.map(sizeOf);
    left.forEach((content, at) => (content.style.fontSize = `${STEP * sizes[at]}px`));
  }
  for (const { content, of } of changed) found.set(content, { of, size: content.style.fontSize });
}

/** @param {HTMLElement} content */
const frameOf = (content) => /** @type {HTMLElement} */ (content.parentElement);

/** @param {HTMLElement} content */
const sizeOf = (content) => parseFloat(getComputedStyle(content).fontSize);

/** @param {HTMLElement} content */
function describe(content) {
  const { clientWidth, clientHeight, textContent } = frameOf(content);
  return `${clientWidth} ${clientHeight} ${content.querySelectorAll("*").length} ${textContent}`;
}

/**
 * Offsets leave out transforms, so an animation under way does not count.
 * @param {HTMLElement} content
 */
function overflows(content) {
  const { clientWidth: width, clientHeight: height } = frameOf(content);
  return width > 0 && (content.offsetWidth > width + 1 || content.offsetHeight > height + 1);
}
