// Cards, and the other things that the TV and the phones both draw.

import { figures, h, milliseconds, phrase, t } from "/static/kit.js";

import { FINGER, PICTURES } from "./art.js";

/** @import { Attributes, Child } from "/static/kit.js" */
/** @import { Card, Shipment } from "./data.js" */

export const KINDS = /** @type {Card[]} */ (Object.keys(PICTURES));

/**
 * Each key bears the two raids whose chords it is part of, as a domino would.
 * @type {["A" | "B" | "C", Card[]][]}
 */
const PADS = [
  ["A", ["poli", "dog"]],
  ["B", ["dog", "boss"]],
  ["C", ["boss", "poli"]],
];

/**
 * The pads as this game has them. One that no raid in play needs is left out.
 * @type {(kinds: Card[]) => typeof PADS}
 */
export const padsFor = (kinds) =>
  PADS.flatMap(([name, cards]) => {
    const inPlay = cards.filter((card) => kinds.includes(card));
    return inPlay.length ? [[name, inPlay]] : [];
  });

/** @param {Card} card */
export const called = (card) =>
  ({
    chili: t("chili"),
    sansho: t("sansho"),
    citrus: t("citrus"),
    sesame: t("sesame"),
    poppy: t("poppy"),
    nori: t("nori"),
    ginger: t("ginger"),
    rainbow: t("rainbow"),
    poli: t("poli"),
    dog: t("dog"),
    boss: t("boss"),
  })[card];

/** @param {Card} card */
export const shout = (card) =>
  card === "dog" ? t("DOG!") : card === "boss" ? t("BOSS!") : t("POLI!");

/** @param {number} us */
export const inMs = (us) => t("{time} ms", { time: milliseconds(us, us < 10_000 ? 1 : 0) });

/** @type {(tagAndClasses: string, sign: string, number: number | string) => Element} */
export const signed = (tagAndClasses, sign, number) =>
  h(tagAndClasses, { dir: "ltr" }, sign + figures(number));

/**
 * A card with its name on it. One that is `null` lies face down.
 * @type {(card: Card | null, attributes?: Attributes, ...more: Child[]) => Element}
 */
export const namedCard = (card, attributes = {}, ...more) =>
  card
    ? h(
        "span.card",
        { "data-kind": card, ...attributes },
        PICTURES[card](),
        phrase("span.name", called(card)),
        ...more,
      )
    : h("span.card.back", attributes, ...more);

/**
 * A card that is too small for its name.
 * @type {(card: Card, attributes?: Attributes) => Element}
 */
export const smallCard = (card, attributes = {}) =>
  h(
    "span.card.small",
    { "data-kind": card, ...attributes },
    PICTURES[card]({ "aria-label": called(card) }),
  );

/**
 * Cards sorted into one pile for each name.
 * @param {Card[]} cards
 */
export const piles = (cards) =>
  h(
    "div.piles",
    {},
    [...new Set(cards)].map((card) => {
      const copies = cards.filter((each) => each === card).length;
      return h("span.pile", {}, smallCard(card), copies > 1 && signed("b.copies", "×", copies));
    }),
  );

/**
 * A shipment spread out, with what it scores.
 * @param {Shipment} shipment
 */
export const spread = ({ cards, points }) =>
  h(
    "div.spread",
    {},
    h(
      "div.fan",
      {},
      cards.map((card) => smallCard(card)),
    ),
    signed("b.worth", "+", points),
  );

/**
 * What is on one pad. While a raid is called aloud, the pads that answer it show only that.
 * @type {(cards: Card[], alarm: Card | null) => Element}
 */
export function padFace(cards, alarm) {
  const lit = alarm && cards.includes(alarm);
  return h(
    "span.domino",
    { is: { lit, unlit: alarm && !lit } },
    (lit ? [alarm] : cards).map((card) => h("span", { "data-kind": card }, PICTURES[card]())),
    lit && FINGER({ is: { finger: true } }),
  );
}
