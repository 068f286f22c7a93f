// Moves things from where they were to where they are.

const SLIDE = { duration: 380, easing: "cubic-bezier(0.3, 0.9, 0.4, 1)" };
/** @type {Animation[]} */
const slides = [];
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Makes a change, and slides each `[data-move=NAME]` from where that name was before it.
 * A name that is new comes from the one in its `data-from`.
 * @param {Element} root
 * @param {() => void} change
 */
export function sliding(root, change) {
  if (reduced.matches) return change();
  const movers = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-move]")]);
  const before = new Map(movers().map((each) => [each.dataset.move, centreOf(each)]));
  change();
  const after = movers();
  for (const slide of slides.splice(0)) slide.cancel();
  const places = after.map(centreOf); // all the measuring comes before any moving
  after.forEach((each, at) => {
    const from = before.get(each.dataset.move) ?? before.get(each.dataset.from);
    const [x, y] = from ? [from.x - places[at].x, from.y - places[at].y] : [0, 0];
    if (Math.hypot(x, y) > 2)
      slides.push(each.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, SLIDE));
  });
}

/** @param {Element} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/**
 * Jumps to the end of whatever has an end, for a page that has only just arrived.
 * @param {Element} root
 */
export function settle(root) {
  for (const run of root.getAnimations({ subtree: true })) {
    if (run.effect?.getTiming().iterations !== Infinity) run.finish();
  }
}
