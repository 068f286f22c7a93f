// Finds what a person would see to be wrong with the page as it stands.

const SLACK_PX = 2;
const SMALLEST_TARGET_PX = 47.5;
const OF_THE_BOX = /\bSeat \d|#\d|\b[ABC] ?\+ ?[ABC]\b/;
const UNFINISHED = /\bundefined\b|\bnull\b|NaN|\[object|\{\w+\}|Infinity/;

const within = (a, b) =>
  a.left > b.left - SLACK_PX &&
  a.right < b.right + SLACK_PX &&
  a.top > b.top - SLACK_PX &&
  a.bottom < b.bottom + SLACK_PX;

const isSeen = (element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** Each line of words that can be seen, with about the box of its ink. */
function linesIn(root) {
  const [lines, walker] = [[], document.createTreeWalker(root, NodeFilter.SHOW_TEXT)];
  while (walker.nextNode()) {
    const { data: text, parentElement: element } = walker.currentNode;
    if (!text.trim() || !isSeen(element)) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const edges = element.closest(".who")?.getBoundingClientRect(); // a name ends in an ellipsis
    for (const { left, right, top, height } of range.getClientRects()) {
      const [from, to] = edges
        ? [Math.max(left, edges.left), Math.min(right, edges.right)]
        : [left, right];
      if (to > from)
        lines.push({
          text,
          element,
          // A plain object, whose sides are far quicker to read than a DOMRect's.
          box: new DOMRect(from, top + 0.3 * height, to - from, 0.4 * height).toJSON(),
        });
    }
  }
  return lines;
}

const framesFound = new Map(); // for one look at the page, in which lines share their ancestors

/** The boxes that bound what is in an element, from the inside out. */
function framesOf(element) {
  if (!element) return [];
  if (!framesFound.has(element)) {
    const { overflowX, overflowY } = getComputedStyle(element);
    const scrolls = overflowY === "auto";
    const bounds = scrolls || overflowX === "hidden" || element.matches("button");
    const own = bounds ? [{ frame: element.getBoundingClientRect(), scrolls }] : [];
    framesFound.set(element, [...own, ...framesOf(element.parentElement)]);
  }
  return framesFound.get(element);
}

function isCutOff(element, box) {
  for (const { frame, scrolls } of framesOf(element)) {
    if (scrolls) return !within(box, new DOMRect(frame.x, box.y, frame.width, box.height));
    if (!within(box, frame)) return true;
  }
  return !within(box, new DOMRect(0, 0, innerWidth, innerHeight));
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;

window.flaws = (smallestPx) => {
  const root = document.querySelector("main:not([hidden])");
  framesFound.clear();
  const [lines, found] = [linesIn(root), []];
  lines.forEach(({ text, element, box }, at) => {
    const scale = element instanceof SVGElement ? element.getScreenCTM() : { a: 1, b: 0 };
    const px = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(scale.a, scale.b);
    if (px < smallestPx && !element.matches(".seat-number"))
      found.push(`too small, at ${px.toFixed(1)} px: ${text}`);
    if (isCutOff(element, box)) found.push(`cut off: ${text}`);
    if (OF_THE_BOX.test(text) || UNFINISHED.test(text)) found.push(`should not say: ${text}`);
    if (
      element.matches(".who") &&
      box.width < Math.min(element.scrollWidth - SLACK_PX, 2 * px) &&
      element.scrollWidth > element.clientWidth
    )
      found.push(`no room for the name: ${text}`);
    const other = lines
      .slice(0, at)
      .find((each) => each.element !== element && overlap(each.box, box));
    if (
      other &&
      !(other.element.closest(".scrolls") && !element.closest(".scrolls")) &&
      !element.closest(".scrolls, #notice")
    )
      found.push(`overlap: ${text} / ${other.text}`);
  });
  for (const button of root.querySelectorAll("button:enabled")) {
    if (!isSeen(button)) continue;
    const name = button.getAttribute("aria-label") ?? button.innerText;
    if (Math.min(button.offsetWidth, button.offsetHeight) < SMALLEST_TARGET_PX)
      found.push(`too small to touch: ${name}`);
    if (isCutOff(button.parentElement, button.getBoundingClientRect()))
      found.push(`out of reach: ${name}`);
  }
  return found;
};

/** Shows each pair of messages, and every step that follows the second. */
window.flawsIn = async (pairs, smallestPx) => {
  const found = new Set();
  let shown;
  for (const [before, message] of pairs) {
    if (JSON.stringify(before) !== shown) await window.show(before);
    await window.show(message);
    shown = JSON.stringify(message);
    do
      for (const flaw of window.flaws(smallestPx))
        found.add(`${message.screen.scene?.name}: ${flaw}`);
    while (window.nextStep());
  }
  return [...found];
};
