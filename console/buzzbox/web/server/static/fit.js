// Everything in a view is sized in ems, so one font size makes it fit any screen.

const SMALLEST_PX = 4;
const STEP = 0.93; // few sizes, so that a small change of words seldom changes the size

/**
 * Keeps `frame`'s only child whole. `largest(width, height)` gives the size to start from.
 * Call the result after each change of content.
 */
export function fitted(frame, largest) {
  function fit() {
    const content = frame.firstElementChild;
    const { clientWidth: width, clientHeight: height } = frame;
    if (!content || !width || !height) return;
    for (let size = largest(width, height); size > SMALLEST_PX; size *= STEP) {
      frame.style.fontSize = `${size}px`;
      frame.style.setProperty("--em", `${size}px`); // for margins that stand in for a gap
      // Offsets leave out transforms, so an animation under way does not count.
      if (content.offsetWidth <= width && content.offsetHeight <= height) break;
    }
  }
  new ResizeObserver(fit).observe(frame);
  return fit;
}
