// A question as a picture: things to count, a count across a pond, or hops on a number line.

import { does, figures, h, phrase, t } from "/static/kit.js";

import { COUNTABLE, FROG, HAND, POND, STAR } from "./art.js";
import { signed, spelt, widest } from "./words.js";

/** @import { Attributes, Child } from "/static/kit.js" */
/** @import { Data, Hops, Mark, Task, Things, Tray } from "./data.js" */

const CELL = 100;
const SPOT_CARDS = 4;
const COUNTING_OUT_S = 2.6; // the answer stays for four
const SLOWEST_COUNT_S = 0.5;
// With a voice it stays until that has finished. These are about as long as the voice takes.
const [LETS_COUNT_S, SPOKEN_COUNT_S] = [1.3, 0.5];
const MOST_COUNTED_FROM_ONE = 10;

// A thing is counted as the finger lands, since beside a resting palm no tap becomes a click.
addEventListener("pointerdown", ({ target }) => {
  const thing = target instanceof Element && target.closest(".countable");
  if (thing) thing.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

/**
 * Nothing in an open question is animated, because its clock starts as it is shown.
 * @type {(data: Data, task: Task, aloud?: boolean) => Element}
 */
export function picture(data, task, aloud = false) {
  const { things, mark } = task;
  const ground = things ? COUNTABLE[things.variety % COUNTABLE.length].ground : "#e3f6ff";
  return h(
    "div.picture",
    { dir: "ltr", "data-key": task.id, is: { right: mark?.right }, style: { "--ground": ground } },
    things ? toCount(things, mark, aloud) : mark?.hops ? numberLine(mark, mark.hops) : count(task),
    reminder(data),
  );
}

/**
 * When each thing's number comes up after a miss. A voice counts many things on from ten.
 * @type {(count: number, aloud: boolean) => { beatS: number, delayOf: (number: number) => number }}
 */
function pace(count, aloud) {
  const beatS = aloud ? SPOKEN_COUNT_S : Math.min(COUNTING_OUT_S / count, SLOWEST_COUNT_S);
  if (!aloud) return { beatS, delayOf: (number) => number * beatS };
  const first = count > MOST_COUNTED_FROM_ONE ? MOST_COUNTED_FROM_ONE : 1;
  return {
    beatS,
    delayOf: (number) => (number < first ? number / 10 : LETS_COUNT_S + (number - first) * beatS),
  };
}

/** @type {(things: Things, mark: Mark | null, aloud: boolean) => Element} */
function toCount({ pattern, trays, variety, touched, touches }, mark, aloud) {
  const { draw } = COUNTABLE[variety % COUNTABLE.length];
  const all = trays.flatMap(({ places }) => places);
  const isCountedOut = Boolean(mark && !mark.right);
  const { beatS, delayOf } = pace(all.length, aloud);
  /** @param {[number, number]} place */
  function thing(place) {
    const [[x, y], at] = [place, all.indexOf(place)];
    const number = (isCountedOut ? at : touched.indexOf(at)) + 1;
    const touch = number === 0 && touches[at];
    return h(
      "g",
      {
        transform: `translate(${x} ${y})`,
        style: { "--delay": `${isCountedOut ? delayOf(number) : 0}s`, "--beat": `${beatS}s` },
        is: { countable: touch },
        "data-key": `${at} ${isCountedOut}`,
        ...(touch && does(touch)),
      },
      touch && h("rect", { width: CELL, height: CELL }),
      number > 0 && h("circle.halo", { cx: 50, cy: 50, r: 47 }),
      h("g.thing", {}, draw({ x: 7, y: 7, width: 86, height: 86 })),
      number > 0 &&
        h(
          "g.counted",
          { is: { last: isCountedOut && number === all.length } },
          h("circle.inked", { cx: 74, cy: 74, r: 24 }),
          words(figures(number), 74, 74, number > 9 ? 31 : 38),
        ),
      isCountedOut && h("g.pointer", {}, HAND({ x: 2, y: 44, width: 56, height: 56 })),
    );
  }
  /** @param {Tray} tray */
  const one = ({ width, height, places }) =>
    h(
      "svg",
      { viewBox: `-14 -14 ${width + 28} ${height + 28}` },
      pattern === "dice" &&
        h("rect.tray", { x: -9, y: -9, width: width + 18, height: height + 18, rx: 44 }),
      pattern === "frames" && [
        h("rect.tray", { width, height, rx: 12 }),
        h("path.inked", { d: "M0 100h500M100 0v200M200 0v200M300 0v200M400 0v200" }),
      ],
      places.map(thing),
    );
  const label = { role: "img", "aria-label": t("Things to count") };
  return h(`div.things.${pattern}`, label, trays.map(one));
}

/** @param {Task} task */
function count({ numbers, step, mark, input_mode, beat }) {
  const spotting = input_mode === "buzz" && !mark;
  const gap = numbers.indexOf(null);
  const figuresWide = widest(numbers.filter((each) => typeof each === "number"));
  /** @type {(number: number | string | null, at: number) => Element} */
  function one(number, at) {
    const shown = number ?? mark?.answer;
    const newest = spotting && at === numbers.length - 1;
    const is = { gap: shown === undefined, found: mark && at === gap, newest, odd: beat % 2 };
    return h(
      "g",
      {},
      h("ellipse.lily", { cx: middleOf(at), cy: 162, rx: 48, ry: 16 }),
      card(shown, middleOf(at), 118, figuresWide, { is }),
    );
  }
  const frogAt = spotting ? numbers.length - 1 : mark ? gap : gap - 1;
  const hopped = spotting ? beat > 0 : Boolean(mark);
  return pond(spotting ? SPOT_CARDS : numbers.length, [
    numbers.map(one),
    step !== null && !mark && arc(middleOf(gap - 1) + 34, middleOf(gap) + 8, 66, step),
    frog(middleOf(frogAt), 76, Number(hopped), 1, `${beat} ${hopped}`),
  ]);
}

/** @type {(mark: Mark, hops: Hops) => Element} */
function numberLine({ answer }, { numbers, path }) {
  const [step, right] = [path[1] - path[0], path[path.length - 1]];
  const figuresWide = widest(numbers);
  /** @param {number} number */
  const xOf = (number) => middleOf(numbers.indexOf(number));
  const ticks = numbers.map((number) => `M${xOf(number)} 84v20`).join("");
  /** @param {number} number */
  const label = (number) =>
    number === right
      ? card(number, xOf(number), 140, figuresWide, { is: { found: true } })
      : words(spelt(number), xOf(number), 134, Math.min(44, 144 / figuresWide));
  return pond(numbers.length, [
    h("rect.ruler", { x: 2, y: 84, width: CELL * numbers.length - 4, height: 84, rx: 14 }),
    h("path.inked", { d: ticks }),
    h("g.stops", {}, numbers.map(label)),
    path.slice(1).map((to) => arc(xOf(to - step), xOf(to), 80, step)),
    frog(xOf(right), 86, path.length - 1, Math.sign(step), "line"),
    typeof answer === "string" && h("g.said", {}, words(spelt(answer), xOf(right), -4, 34)),
  ]);
}

/** @param {number} at */
const middleOf = (at) => CELL * at + CELL / 2;

/** @type {(cells: number, content: Child) => Element} */
function pond(cells, content) {
  const width = CELL * Math.max(cells, 3) + 16;
  return h(
    "svg.pond",
    { viewBox: `${(CELL * cells - width) / 2} -14 ${width} 204` },
    POND({ x: (CELL * cells) / 2 - 200, y: 108, width: 400, height: 100 }),
    content,
  );
}

/** @type {(text: string, x: number, y: number, size: number) => Element} */
const words = (text, x, y, size) => h("text", { x, y: y + 0.35 * size, "font-size": size }, text);

/**
 * The numbers of one count are all of one size. With nothing to show, a card is the gap.
 * @type {(shown: number | string | undefined, x: number, y: number, figuresWide: number, attributes: Attributes) => Element}
 */
function card(shown, x, y, figuresWide, attributes) {
  const wide = shown === undefined ? 1 : widest([shown]);
  const size = Math.min(58, 130 / (typeof shown === "number" ? Math.max(wide, figuresWide) : wide));
  return h(
    "g.number",
    attributes,
    h("rect", { x: x - 46, y: y - 43, width: 92, height: 86, rx: 18 }),
    shown === "fizzbuzz"
      ? ["fizz", "buzz"].map((half, line) => words(spelt(half), x, y - 16 + 32 * line, 26))
      : words(shown === undefined ? t("?") : spelt(shown), x, y, size),
  );
}

/** @type {(from: number, to: number, y: number, step: number) => Element} */
function arc(from, to, y, step) {
  const middle = (from + to) / 2;
  const slope = (Math.atan2(64, to - middle) * 180) / Math.PI;
  const text = signed(step);
  return h(
    "g.hop",
    {},
    h("path", { d: `M${from} ${y}Q${middle} ${y - 64} ${to} ${y}` }),
    h("path", { d: "M-12-8L0 0l-12 8", transform: `translate(${to} ${y}) rotate(${slope})` }),
    words(text, middle, y - 56, Math.min(34, 130 / text.length)),
  );
}

/**
 * It stands at `x`, and is seen to get there in so many hops of one cell.
 * @type {(x: number, feet: number, hops: number, way: number, key: string) => Element}
 */
const frog = (x, feet, hops, way, key) =>
  h(
    "g.frog",
    { "data-key": key, style: { "--hops": hops, "--from": `${-CELL * hops * way}px` } },
    h("g", {}, FROG({ x: x - 33, y: feet - 63, width: 66, height: 66 })),
  );

/**
 * Where a bounce turns, or which multiples have a word.
 * @param {Data} data
 */
function reminder({ ends, multiples }) {
  const lines = Object.entries(multiples).map(([word, by]) => `×${figures(by)} ${spelt(word)}`);
  if (ends) lines.push(`${spelt(ends[0])} ⇄ ${spelt(ends[1])}`);
  return (
    lines.length > 0 &&
    h(
      "p.reminder",
      {},
      lines.map((line) => h("span", {}, line)),
    )
  );
}

/**
 * The style that gives a question's choices one size, at which the widest fits.
 * @param {(number | string)[]} choices
 */
export const sizeFor = (choices) => ({ "--figures": Math.max(widest(choices), 2) });

/**
 * Choices that are only to be looked at, or the right answer alone where there are none.
 * @type {(task: Task, letters?: string) => Element}
 */
export function choicesOnShow({ choices, mark, input_mode, beat }, letters = "") {
  const shown = choices.length || !mark ? choices : [mark.answer];
  /** @type {(choice: number | string, at: number) => Element} */
  function one(choice, at) {
    const found = choice === mark?.answer;
    const lit = input_mode === "lights" && !mark && at === beat % choices.length;
    return h(
      "div.option",
      { is: { found, lit, faded: mark ? !found : input_mode === "lights" && !lit } },
      letters && !mark && h("kbd", {}, letters[at]),
      phrase("b", spelt(choice), { dir: "ltr" }),
      found && mark?.right && STAR({ is: { prize: true } }),
    );
  }
  return h("div.options", { dir: "ltr", style: sizeFor(shown) }, shown.map(one));
}

/**
 * The taps so far, as strokes, which cannot be mistaken for the things to count.
 * @param {number} taps
 */
export const tally = (taps) =>
  h(
    "div.tally",
    { dir: "ltr" },
    h("b", {}, figures(taps)),
    Array.from({ length: taps }, () => h("i")),
  );
