// What has just happened, in words, and how far the last scoring has got.

import { figures, listed, t } from "/static/kit.js";

import { called, inMs } from "./cards.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Card, Data, LastShipping, Move, Raid } from "./data.js" */

/** @typedef {[words: string, detail?: string | false | null]} Lines */

const LINGER_MS = 3000;
const FINALE_MS = { opening: 2200, shipping: 3200, nothing: 2000, winner: 2000 };

/** @param {Move} move */
export const isRobbery = ({ kind }) => kind === "rob_hand" || kind === "rob_shipment";

/**
 * A shipment or a robbery stays for long enough to be read, whatever small moves follow it.
 * Every drawing must ask, or the stage would forget how long it has been.
 * @type {(data: Data, context: Context) => Move | undefined}
 */
export function lingering({ moves, turns, finale }, { step }) {
  const great = moves.filter((move) => move.kind === "ship" || isRobbery(move)).pop();
  const recent = great && great.turn >= turns - 1 && !finale.length;
  return recent && step(`move ${great.number}`, [LINGER_MS]) === 0 ? great : undefined;
}

/** @param {Data} data */
export const lastOfThisTurn = ({ moves, turns }) =>
  moves.filter(({ turn }) => turn === turns).pop();

/** @type {(move: Move, context: Context) => Lines} */
export function aboutMove({ kind, seat, cards, other, points }, { player }) {
  const [who, victim] = [player(seat).name, player(other ?? seat).name];
  const [card, gift] = cards.map((each) => (each ? called(each) : ""));
  const count = cards.length;
  switch (kind) {
    case "swap":
      return [t("{who} swaps {gift} for {card}", { who, gift, card })];
    case "ship":
      return [
        cards.includes("chili") && cards.includes("nori")
          ? t("{who} ships all seven spices", { who })
          : t("{who} ships {card} ×{count}", { who, card, count }),
        t("Points: +{points}", { points }),
      ];
    case "taste":
      return [t("{who} tastes {card}", { who, card }), afterTasting(cards[0])];
    case "clash":
      return [t("Two raids at once!"), t("Both cards go back to their hands")];
    case "rob_shipment":
      return [
        t("{who} took {card} from {victim}'s boat", { who, card, victim }),
        t("Points lost: {points}", { points }),
      ];
    case "rob_hand":
      return count
        ? [t("{who} robbed {victim}'s hand", { who, victim }), t("Cards taken: {count}", { count })]
        : [t("{who} found nothing in {victim}'s hand", { who, victim })];
  }
}

/** @param {Card | null} card */
function afterTasting(card) {
  if (card === "chili") return t("That draws a card");
  return card === "nori" ? t("That deals a new sandbox") : t("That shows them someone's hand");
}

/** @type {(raid: Raid, context: Context) => string} */
export function whyRobbed({ victim, user, tied, reactions }, { player }) {
  const who = player(victim ?? user).name;
  const [slowest, next] = [...reactions].reverse();
  if (slowest.time_us === null) return t("{who} is caught: no answer in time", { who });
  if (tied) return t("{who} is caught: tied for slowest", { who });
  return t("Slowest: {who}, by {time}", { who, time: inMs(slowest.gap_us - next.gap_us) });
}

/** @param {Data} data */
export const finaleStepsMs = ({ finale }) => [
  FINALE_MS.opening,
  ...finale.map(({ points }) => (points ? FINALE_MS.shipping : FINALE_MS.nothing)),
  FINALE_MS.winner,
];

/**
 * The hands are scored one at a time. This gives the one on show, and those still to come.
 * @type {(data: Data, context: Context) => { step: number, now?: LastShipping, waiting: LastShipping[] }}
 */
export function scoring(data, context) {
  const step = data.finale.length ? context.step("finale", finaleStepsMs(data)) : 0;
  return { step, now: data.finale[step - 1], waiting: data.finale.slice(step) };
}

/** @param {LastShipping} last */
export const sumOf = ({ points_before: before, points }) =>
  points
    ? t("Points: {sum}", {
        sum: `${figures(before)} + ${figures(points)} = ${figures(before + points)}`,
      })
    : t("It takes three of a spice");

/** @type {(data: Data, context: Context) => Lines} */
export function aboutScoring(data, context) {
  const { step, now } = scoring(data, context);
  if (step === 0) return [t("The deck is empty!"), t("Now every hand is shipped")];
  if (!now) return [t("Most points: {who}", { who: listed(data.winners.map(context.player)) })];
  const who = context.player(now.seat).name;
  return [
    now.points ? t("{who}'s last shipment", { who }) : t("{who} has nothing to ship", { who }),
    sumOf(now),
  ];
}
