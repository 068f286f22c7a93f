// What both the TV and the phones draw: people, stacks, the pile, calls and the replay.

import { badge, colourOf, CROWN, figures, fitted, h, nameTag, phrase, t } from "/static/kit.js";

import { ARROW, BACK, CARDS, CLOCK, CROSS, HAT, MOBSTERS, TICK } from "./art.js";
import { flipped } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Counted, Data, Slip } from "./data.js" */

/** @type {("A" | "B" | "C")[]} */
export const KEYS = ["A", "B", "C"];
const LEANS_DEG = [-5, 6, -9, 3, -2, 9]; // each differs from the last, so equal cards look like two
const SILENCE_AFTER_MS = 700; // any sooner would warn a gun's owner off the trap

/** @type {(seat: number, data: Data, context: Context) => Element} */
export function mobster(seat, { top, slip, phase, winners, accusers }, { player }) {
  /** @type {keyof typeof MOBSTERS} */
  let mood = "calm";
  if (accusers.includes(seat) || (top?.seat === seat && top.said)) mood = "talking";
  if (phase === "review" && slip?.seats.includes(seat)) mood = "caught";
  if (winners.includes(seat)) mood = "glad";
  return h(
    "div.mobster",
    { is: { [mood]: true }, style: colourOf(player(seat)) },
    MOBSTERS[mood](),
    badge(player(seat)),
  );
}

/**
 * A face-down stack. Its last few cards add most to its height, because they matter most.
 * @param {number} cards
 */
export function stack(cards) {
  const height = 0.11 * Math.min(cards, 8) + 0.015 * Math.max(cards - 8, 0);
  return h(
    "span.stack",
    { is: { empty: !cards }, style: { "--height": `${height.toFixed(2)}em` } },
    h("span.cover", {}, cards > 0 && HAT(), h("b", {}, figures(cards))),
  );
}

/**
 * The top card, on the ones under it. Each keeps its element, and so lies still once it has landed.
 * @type {(data: Data, context: Context, attributes?: Attributes) => Element | null}
 */
export function pile({ top, under, flips }, { player }, attributes = {}) {
  if (!top) return null;
  const owner = player(top.seat);
  const cards = [...under, top.card].map((card, at) => {
    const [flip, onTop] = [flips - under.length + at, at === under.length];
    const style = { "--lean": `${LEANS_DEG[flip % LEANS_DEG.length]}deg` };
    return h(
      "div.laid",
      { "data-key": flip, is: { uppermost: onTop }, style },
      CARDS[card](onTop ? { "aria-label": flipped(card, owner.name) } : {}),
      onTop && badge(owner),
    );
  });
  return h("div.pile", attributes, cards);
}

/** @type {(kind: string, words: string, caption?: string) => Element} */
const bubble = (kind, words, caption) =>
  h(
    `div.bubble.${kind}`,
    { "data-key": kind },
    fitted("speech", h("div", {}, caption && phrase("small", caption), phrase("b", words))),
  );

/**
 * What this player is saying, if anything.
 * @type {(seat: number, data: Data, context: Context) => Element | null}
 */
export function speech(seat, { top, accusers, phase, flips }, { step }) {
  if (phase === "accused" && accusers.includes(seat)) return bubble("shout", t("Stop!"));
  if (top?.seat !== seat) return null;
  if (top.said) return bubble("said", top.said);
  if (top.taps) return bubble("tapping", figures(top.taps), t("tapped"));
  if (top.silent && step(`silence ${flips}`, [SILENCE_AFTER_MS]))
    return bubble("silence", "…", t("says nothing"));
  return null;
}

/** @type {(data: Data) => Element | null} */
export const hintBubble = ({ hint, phase }) =>
  hint && bubble("hinting", hint.numbers, phase === "call" ? t("this is") : t("next is"));

/**
 * What stands in for the pile when there is none to show.
 * @type {(data: Data, context: Context) => Element}
 */
export function emptyTable(data, context) {
  const { announced, winners } = data;
  if (!announced) return h("div.opening", {}, winners.length ? CROWN() : BACK());
  return h(
    "div.opening",
    {},
    mobster(announced, data, context),
    orderOfPlay(announced, data, context),
  );
}

/**
 * Everyone in the order of play, from whoever starts.
 * @type {(first: number, data: Data, context: Context) => Element}
 */
function orderOfPlay(first, { sitters }, { player }) {
  const at = sitters.findIndex(({ seat }) => seat === first);
  const order = [...sitters.slice(at), ...sitters.slice(0, at)];
  return h(
    "div.order",
    { dir: "ltr" },
    order.map(({ seat }, place) => [place > 0 && ARROW(), badge(player(seat))]),
  );
}

/**
 * The last cards side by side, each with who laid it, whom it skipped, and its true count.
 * @type {(data: Data, context: Context) => Element}
 */
export function replay({ replay: cards, slip, dispute, phase }, { player }) {
  const ofTheTurn =
    slip?.why === "out_of_turn" || (slip?.why === "hesitated" && !slip.call_was_due);
  /** @type {(card: Counted, at: number) => Element} */
  function one({ seat, card, numbers, noise, skipped }, at) {
    const faceUp = numbers || phase === "recap";
    const marked = at === cards.length - 1 && numbers && (dispute || (slip && !ofTheTurn));
    return h(
      "div.counted",
      { is: { marked } },
      h(
        "div.by",
        {},
        badge(player(seat), { role: "img", "aria-label": player(seat).name }),
        skipped && faceUp && h("span.skipped", {}, badge(player(skipped))),
      ),
      faceUp ? CARDS[card]({ is: { face: true } }) : BACK(),
      phrase("b.count", numbers ?? (faceUp ? "?" : "")),
      noise && phrase("span.noise", noise),
    );
  }
  return h("div.replay", { style: { "--cards": cards.length } }, cards.map(one));
}

/**
 * What was done, beside what should have been.
 * @type {(slip: Slip, context: Context) => Child}
 */
export function wrongAndRight({ seats, why, said, right, due, call_was_due, last }, { player }) {
  /** @type {(sign: typeof TICK, content: Child) => Element} */
  const chip = (sign, content) => h("span.chip", { is: { right: sign === TICK } }, sign(), content);
  const rightCall = chip(TICK, phrase("b", right));
  const offenders = seats.length > 1 ? seats.map((seat) => badge(player(seat))) : null;
  const offender = chip(
    why === "hesitated" ? CLOCK : CROSS,
    offenders ?? nameTag(player(seats[0])),
  );
  if (why === "hesitated") return [offender, call_was_due && rightCall];
  if (why === "false_accusation") return [offender, chip(TICK, nameTag(player(last.seat)))];
  if (why === "out_of_turn")
    return [offender, !seats.includes(due) && chip(TICK, nameTag(player(due)))];
  return [said ? chip(CROSS, phrase("b", said)) : offender, rightCall];
}
