// Works any scene from a keyboard, and shows which key does what. It knows no game: it looks at the
// buttons on the page. Races keep the keys that touching.js gives them.

import { $, closest, findAll, h, patch, phrase } from "./dom.js";
import { keyOf } from "./pressing.js";
import { inWesternDigits, t } from "./words.js";

/** @typedef {{ x: number, y: number }} Point */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** @type {Record<string, string>} */
const LETTERS = { A: "A", B: "S", C: "D" };
const CHOICES = [..."abcdef"]; // as a question's choices are lettered
const SIDEWAYS_COST = 3; // against going straight on, when the nearest button is looked for
const SETTLE_MS = 400; // an Enter that comes sooner after another was meant for the last screen

/**
 * Gives the function that shows the keys again.
 * @param {() => string[][]} shortcuts The page's own keys, each with what it does now.
 */
export function workByKeyboard(shortcuts) {
  /** @type {Point | null} Where the cursor was, for when its button has gone. */
  let lastPlace = null;
  let lastEnterMs = -Infinity;
  let isDue = false;

  function showKeys() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      // An input method, as for Japanese, needs the focus before the first key.
      if (document.activeElement === document.body) shown("#stage input")[0]?.focus();
      drawCaps();
      drawHelp(shortcuts());
    });
  }

  /** @param {Point} way */
  function move(way) {
    const [all, from] = [choices(), cursor()];
    const next = from ? beside(from, way, all) : nearest(lastPlace, all);
    if (!next) {
      const list = findAll("#sheet, #stage .scrolls").find(isShown); // it may have more to read
      list?.scrollBy(0, (way.y * list.clientHeight) / 2);
      return;
    }
    next.focus({ preventScroll: true });
    if (next.closest("#sheet, .scrolls")) next.scrollIntoView({ block: "center" });
    lastPlace = middleOf(next);
  }

  addEventListener("keydown", (event) => {
    const isEnter = event.key === "Enter";
    const isTooSoon = isEnter && (event.repeat || event.timeStamp - lastEnterMs < SETTLE_MS);
    if (isEnter) lastEnterMs = event.timeStamp;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = ARROWS[event.key];
    if (closest(event.target, "input") && !way?.y) return;
    const place = Number(inWesternDigits(event.key)) || CHOICES.indexOf(letterOf(event)) + 1;
    const answer = answers()[place - 1];
    if (way) move(way);
    else if (isEnter && event.repeat) event.preventDefault();
    else if (isEnter && !closest(event.target, "button") && !isTooSoon) cursor()?.click();
    else if (answer && !event.repeat) answer.click();
    else return;
    event.preventDefault();
  });
  // A button that kept the focus after a click would take the space bar from the buzzer.
  addEventListener("mousedown", (event) => {
    if (!closest(event.target, "button")) return;
    event.preventDefault();
    focus();
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
  const changes = { subtree: true, childList: true, attributes: true };
  for (const id of ["play", "door"]) new MutationObserver(showKeys).observe($(id), changes);
  for (const type of ["focusin", "focusout", "scroll", "resize", "animationend", "transitionend"])
    addEventListener(type, showKeys, { capture: true });
  showKeys();
  return showKeys;
}

/**
 * The Latin letter on a key, whatever the keyboard's layout, unless it is being typed into a box.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key = "", code = "", target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || closest(target, "input")) return "";
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** @param {HTMLElement} element */
const isShown = (element) =>
  element.offsetWidth > 0 && getComputedStyle(element).visibility === "visible";

/** @param {string} selector */
const shown = (selector) => findAll(selector).filter(isShown);

/** The buttons that the arrows go to: all but those that have keys of their own. */
const choices = () =>
  shown(":is(button, input):enabled").filter(
    (each) => !each.matches(".key, .number-pad *, #open-menu, #key-help *"),
  );

/** A question's choices, in their order. One that is spent keeps its number. */
const answers = () => shown("button[data-answer]").filter((each) => !each.closest(".number-pad"));

/** The button that Enter presses: the one with the focus, or else the screen's main one. */
function cursor() {
  const all = choices();
  const focused = all.find((each) => each === document.activeElement);
  return focused ?? all.find((each) => each.matches(".primary"));
}

/** @type {(element: Element) => Point} */
function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @type {(all: HTMLElement[], cost: (each: HTMLElement) => number) => HTMLElement | undefined} */
const cheapest = (all, cost) =>
  all.filter((each) => cost(each) < Infinity).sort((one, other) => cost(one) - cost(other))[0];

/** @type {(place: Point | null, all: HTMLElement[]) => HTMLElement | undefined} */
function nearest(place, all) {
  const inTheScene = all.filter((each) => !each.closest("header"));
  const wanted = inTheScene.length ? inTheScene : all;
  if (!place || wanted[0]?.closest("#sheet, .scrolls")) return wanted[0];
  return cheapest(wanted, (each) => {
    const { x, y } = middleOf(each);
    return Math.hypot(x - place.x, y - place.y);
  });
}

/**
 * The nearest button that way. Past the end of a row comes the next in the page's order, so left
 * and right alone reach every button.
 * @type {(from: HTMLElement, way: Point, all: HTMLElement[]) => HTMLElement | undefined}
 */
function beside(from, way, all) {
  if (way.x) {
    const isBackwards = getComputedStyle(from.parentElement ?? from).direction === "rtl";
    return all[(all.indexOf(from) + (isBackwards ? -way.x : way.x) + all.length) % all.length];
  }
  const start = from.getBoundingClientRect();
  return cheapest(all, (each) => {
    const { left, right } = each.getBoundingClientRect();
    const [here, there] = [middleOf(from), middleOf(each)];
    const onward = (there.y - here.y) * way.y;
    const aside = Math.max(left - start.right, start.left - right, 0);
    if (onward < start.height / 2) return Infinity;
    return onward + SIDEWAYS_COST * aside + Math.abs(there.x - here.x) / 10;
  });
}

/** Lays a key's name over each button that has one. They are apart, so no scene is disturbed. */
function drawCaps() {
  const keys = shown("#stage .key");
  /** @type {Map<Element, string>} */
  const names = new Map();
  for (const key of keys) {
    const twins = keys.filter((each) => keyOf(each) === keyOf(key));
    if (key !== (twins.find((each) => !each.matches(".idle")) ?? twins[0])) continue;
    const name = keys.length > 1 ? LETTERS[keyOf(key)] : t("Space bar");
    names.set(key.querySelector(".cap") ?? key, name);
  }
  answers().forEach((answer, at) => answer.matches(":enabled") && names.set(answer, `${at + 1}`));
  const main = cursor();
  const entered = main?.matches("input") ? main.closest("form")?.querySelector("button") : main;
  if (entered) names.set(entered, "Enter");
  const caps = [...names].map(([button, name]) => {
    const { left, top, right, bottom } = button.getBoundingClientRect();
    const edges = button.closest("#sheet, .scrolls")?.getBoundingClientRect();
    if (edges && (top < edges.top || bottom > edges.bottom)) return null;
    // In a list, a name on a button's edge could be that of the next one.
    const isInAList = button.matches(".choice, [data-answer], #cover *");
    const end = document.dir === "rtl" ? left : right;
    // A game's card has words down to its edge, so there the name goes on the picture.
    const art = button.querySelector(".cover-art");
    const level = art ? middleOf(art).y : bottom;
    const [x, y] = isInAList ? [end, (top + bottom) / 2] : [(left + right) / 2, level];
    const style = { left: `${x}px`, top: `${y}px` };
    return phrase("kbd", name, { style, is: { "at-the-end": isInAList } });
  });
  patch($("key-caps"), caps);
}

/** @param {string[][]} shortcuts */
function drawHelp(shortcuts) {
  /** @type {(name: string, words: string) => Element[]} */
  const hint = (name, words) => [h("kbd", { dir: "ltr" }, name), phrase("bdi", words)];
  const isSeated = !$("play").hidden;
  const hasAPad = shown(".number-pad").length > 0;
  const hasChoices = choices().some((each) => !each.matches("input, form *"));
  patch(
    $("key-help"),
    isSeated && hasAPad && h("p", {}, hint("0–9 Enter", t("Type it"))),
    isSeated && !hasAPad && hasChoices && h("p", {}, hint("← ↑ ↓ →", t("Choose"))),
    isSeated &&
      shortcuts.map(([name, words]) =>
        h("button", { "data-shortcut": name, tabindex: -1 }, hint(name, words)),
      ),
  );
}
