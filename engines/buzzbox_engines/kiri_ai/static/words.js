// What the duel's pages say: the cards' names, and what has just happened and why.

import { t } from "/static/kit.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Blow, Card, Data, Deed, Exchange, Stance } from "./data.js" */

/** @typedef {[string, (string | false)?]} Lines A headline, and the line under it. */

const ROUNDS_OF_WARNING = 10;

/** @type {(data: Data, context: Context) => string[]} */
export const namesOf = ({ fighters }, { player }) => fighters.map(({ seat }) => player(seat).name);

/** @param {Stance} stance */
export const stanceName = (stance) => (stance === "heaven" ? t("Heaven") : t("Earth"));

/**
 * A card's name, or with `steps`, the name of that way to play it.
 * @type {(card: Card, steps?: number) => string}
 */
export function cardName(card, steps) {
  if (card === "move" && steps)
    return steps > 0 ? t("Forward {steps}", { steps }) : t("Back {steps}", { steps: -steps });
  if (card === "step" && steps) return steps > 0 ? t("Approach") : t("Retreat");
  if (card === "rush" && steps !== undefined) return steps ? t("Charge") : t("Change stance");
  return {
    head: t("Head cut"),
    side: t("Side cut"),
    leg: t("Leg cut"),
    block_high: t("Head block"),
    block_side: t("Side block"),
    block_low: t("Leg block"),
    move: t("move"),
    lightning: t("Lightning"),
    dodge: t("Dodge"),
    step: t("Approach, Retreat"),
    rush: t("Charge, Change"),
    high: t("High strike"),
    low: t("Low strike"),
    balanced: t("Balanced strike"),
    kesa: t("Kesa"),
    zan_tetsu: t("Zan-Tetsu"),
    counter: t("Counter"),
  }[card];
}

/** @param {Pick<Deed, "card" | "steps">} play */
export function cardRule({ card, steps }) {
  if (card === "rush" && !steps) return t("Swap Heaven and Earth");
  if (card === "move" || card === "step" || card === "rush") return cardName("move", steps);
  const cut = t("One hit, up to 3 away");
  return {
    head: cut,
    side: cut,
    leg: cut,
    block_high: t("Block a head cut"),
    block_side: t("Block a side cut"),
    block_low: t("Block a leg cut"),
    lightning: t("Two hits, up to 3 away"),
    dodge: t("No hit lands on you"),
    high: t("From Heaven, exactly 2 away"),
    low: t("From Earth, exactly 1 away"),
    balanced: t("Hits on your own space"),
    kesa: t("From Heaven, 0 or 1 away"),
    zan_tetsu: t("From Earth, 2 or 3 away"),
    counter: t("Counter: turn a hit back"),
  }[card];
}

/** @param {Blow} blow */
export const blowName = (blow) =>
  ({
    hit: t("hits!"),
    double_hit: t("hits twice!"),
    half_blocked: t("1 of 2 hits"),
    blocked: t("blocked"),
    dodged: t("dodged"),
    too_far: t("too far"),
    too_close: t("too close"),
    wrong_stance: t("wrong stance"),
    parried: t("parried"),
    countered: t("countered!"),
  })[blow];

/** @param {Deed} deed */
export const lands = ({ blow }) => ["hit", "double_hit", "half_blocked"].includes(blow ?? "");

/** @param {Pick<Deed, "card">} deed */
export const isMove = ({ card }) => ["move", "step", "rush"].includes(card);

/** @param {Data} data */
export const roundName = ({ round, last_round: rounds }) =>
  round > rounds - ROUNDS_OF_WARNING
    ? t("Round {round} of {rounds}", { round, rounds })
    : t("Round {round}", { round });

/** @param {Data} data */
export const task = ({ classic }) => (classic ? t("Choose a card") : t("Choose two cards"));

/** @type {(deed: Deed, who: string) => string} */
function toldMove({ steps, start, end, stance }, who) {
  if (!steps && stance) return t("{who} changed to {stance}", { who, stance: stanceName(stance) });
  const spaces = Math.abs(end - start);
  if (!spaces) return t("{who} had no room to move", { who });
  return steps > 0
    ? t("{who} went forward {spaces}", { who, spaces })
    : t("{who} went back {spaces}", { who, spaces });
}

/** @type {(exchange: Exchange, names: string[]) => Lines} */
function toldMoves({ deeds, moves_second }, names) {
  const movers = (moves_second === 0 ? [1, 0] : [0, 1]).filter((side) => isMove(deeds[side]));
  const [first, second] = movers.map((side) => toldMove(deeds[side], names[side]));
  return [first, second];
}

/** @type {(exchange: Exchange, side: number, names: string[]) => Lines} */
function toldBlow({ deeds, distance }, side, names) {
  const [{ blow, needs, card: played }, answer] = [deeds[side], deeds[1 - side]];
  const [who, whom, card] = [names[side], names[1 - side], cardName(played)];
  const block = cardName(answer.card);
  const [hit, missed] = [t("{who} hit {whom}!", { who, whom }), t("{who} missed", { who })];
  switch (blow) {
    case "double_hit":
      return [t("{who} hit {whom} twice!", { who, whom }), t("Lightning, and no block to meet it")];
    case "half_blocked":
      return [hit, t("The block stopped one of Lightning's two hits")];
    case "blocked":
      return [t("{whom} blocked {who}", { who, whom }), t("{block} stops {card}", { block, card })];
    case "dodged":
      return [t("{whom} dodged {who}", { who, whom }), t("Nothing can hit a dodge")];
    case "too_far":
      return [missed, t("{distance} apart is too far for {card}", { card, distance })];
    case "too_close":
      return [missed, t("{distance} apart is too close for {card}", { card, distance })];
    case "wrong_stance":
      return [missed, t("{card} needs {stance}", { card, stance: stanceName(needs ?? "heaven") })];
    case "parried":
      return [t("The blades met!"), t("Two hits at once cancel")];
    case "countered":
      return [t("{whom} countered!", { whom }), t("The hit lands on {who} instead", { who })];
  }
  if (answer.card.startsWith("block"))
    return [hit, t("{block} does not stop {card}", { block, card })];
  return distance
    ? [hit, t("{card} reaches from {distance} away", { card, distance })]
    : [hit, t("{card} hits on the same space", { card })];
}

/** @type {(exchange: Exchange, names: string[]) => Lines} */
function toldBlows(exchange, names) {
  const { deeds, distance } = exchange;
  const [left, right] = deeds.map(({ blow }) => blow);
  if (!left || !right || left === "parried") return toldBlow(exchange, left ? 0 : 1, names);
  if (deeds.every(lands))
    return [t("Both were hit!"), t("Both cut from {distance} away, with no block", { distance })];
  if (deeds.some(lands)) {
    const hitter = deeds.findIndex(lands);
    return [toldBlow(exchange, hitter, names)[0], toldBlow(exchange, 1 - hitter, names)[1]];
  }

  if (left === "too_far" && right === left)
    return [t("Both missed"), t("{distance} apart: out of reach", { distance })];
  const whys = [left, right].map((blow, side) =>
    t("{who}: {why}", { who: names[side], why: blowName(blow) }),
  );
  return [t("Both missed"), whys.join(" · ")];
}

/**
 * The one thing to remember of the last round, or nothing if there has been none.
 * @type {(data: Data, names: string[]) => string | false}
 */
export function recap({ exchanges }, names) {
  const latestFirst = [...exchanges].reverse();
  const wounding = latestFirst.filter(({ deeds }) => deeds.some((deed) => deed.lives_lost));
  if (wounding.length > 1) return t("Both were hit!");
  const striking = wounding[0] ?? latestFirst.find(({ deeds }) => deeds.some(({ blow }) => blow));
  if (striking) return toldBlows(striking, names)[0];
  const movers = [0, 1].filter((side) => exchanges.some(({ deeds }) => isMove(deeds[side])));
  if (movers.length > 1) return t("Both moved, and nobody struck");
  const moving = latestFirst.find(({ deeds }) => deeds.some(isMove));
  return moving ? toldMoves(moving, names)[0] : exchanges.length > 0 && t("Nobody struck");
}

/** @type {(data: Data, names: string[]) => Lines} */
function toldEnd({ fighters, winners, had_a_clean_hit, last_round: rounds }, names) {
  const side = fighters.findIndex(({ seat }) => winners.includes(seat));
  const standing = fighters.filter(({ lives }) => lives).length;
  if (side < 0) {
    const why = standing ? t("Level after {rounds} rounds", { rounds }) : t("Both fell together");
    return [t("The duel is drawn"), why];
  }
  const won = t("{who} wins the duel!", { who: names[side] });
  if (standing === 2) return [won, t("More lives after {rounds} rounds", { rounds })];
  if (standing) return [won, t("{who} has no lives left", { who: names[1 - side] })];
  return had_a_clean_hit
    ? [won, t("Both fell, so the first unanswered hit decides")]
    : [won, t("Both fell, so the next to move first wins")];
}

/**
 * What is happening, from the turning of the cards to the end of the game.
 * @type {(data: Data, names: string[]) => Lines}
 */
export function commentary(data, names) {
  const exchange = data.exchanges[data.exchanges.length - 1];
  if (data.phase === "over") return toldEnd(data, names);
  if (data.phase === "moves") return toldMoves(exchange, names);
  if (data.phase === "blows") return toldBlows(exchange, names);
  const [left, right] = exchange.deeds.map(({ card, steps }, side) =>
    t("{who} plays {card}", { who: names[side], card: cardName(card, steps) }),
  );
  return [left, right];
}

/**
 * Who has announced a special card that is still to be played, if anyone has.
 * @type {(data: Data, names: string[]) => string | false}
 */
export function announcement({ fighters }, names) {
  const side = fighters.findIndex(({ announced }) => announced);
  const card = fighters[side]?.announced;
  return card ? t("{who} calls {card}!", { who: names[side], card: cardName(card) }) : false;
}
