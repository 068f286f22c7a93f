// The phone: the sandbox, a rack with a place for each kind of card, and three pads for raids.

import { badge, does, figures, fitted, h, headline, nameOf, phrase, t } from "/static/kit.js";

import { BOAT, PICTURES } from "./art.js";
import { button, choosing, playing } from "./buttons.js";
import { called, KINDS, namedCard, piles, signed, spread } from "./cards.js";
import { corner, interruption, pads, robbing, siren } from "./phone-raids.js";
import {
  aboutMove,
  aboutScoring,
  isRobbery,
  lastOfThisTurn,
  lingering,
  scoring,
  sumOf,
} from "./story.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Local, Reach } from "./buttons.js" */
/** @import { Card, Data, Holding, Move, Own, Shipping } from "./data.js" */
/** @import { Lines } from "./story.js" */

const SETTLING_MS = 600; // a tap so soon after a card has changed was meant for the one before
const ANSWER_MS = 3000;

/** @type {(data: Data, context: Context) => Child} */
export function status(data, context) {
  const mine = (/** @type {{ seat: number }} */ { seat }) => seat === context.me?.seat;
  const points =
    scoring(data, context).waiting.find(mine)?.points_before ?? data.traders.find(mine)?.points;
  return points !== undefined && phrase("span", t("Points: {points}", { points }));
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  const { own, raid } = data;
  if (!own) return headline(t("Watch the big screen"));
  if (data.finale.length) return lastHand(data, context);
  const great = lingering(data, context);
  const settled = data.sandbox.map(
    (card, place) => context.step(`${place} ${card}`, [SETTLING_MS]) > 0,
  );
  const refused = refusal(data, context);
  if (own.loot && raid?.victim) return robbing(own.loot, raid.victim, data, context);

  const alarm = raid?.awaited && raid.loud ? raid.card : null;
  /** @type {Local} */
  const local = context.local.tapped ?? {};
  const held = own.hand.find(({ card }) => card === local.chosen);
  if (!held && local.chosen) context.local.tapped = {}; // or it would be chosen when next drawn
  const board = () => [
    h(
      "div.news",
      { is: { refused, "my-turn": own.end_turn } },
      headline(...(refused ?? news(data, great, context))),
    ),
    sandbox(data, held, settled, context),
    rack(data, own, held),
    h("div.uses", {}, uses(data, own, held, context)),
  ];
  return [
    alarm ? siren(alarm) : (interruption(data, own, context) ?? board()),
    corner(raid, context),
    pads(alarm, own, data.kinds),
  ];
}

/**
 * Says why the last tap on the sandbox took nothing.
 * @type {(data: Data, context: Context) => Lines | null}
 */
function refusal({ moves }, { local, step, me, player }) {
  /** @type {Reach | undefined} */
  const reach = local.tapped?.reach;
  if (!reach || step(`tap ${local.taps}`, [ANSWER_MS]) > 0) return null;
  if (reach.outcome === "nothing to give") return [t("First tap a card of yours to give")];
  const changes = moves.filter(
    ({ kind, place, cards }) => place === reach.place || (kind === "taste" && cards[0] === "nori"),
  );
  const since =
    reach.outcome === "sent"
      ? changes.filter(({ number }) => number > reach.afterMove)
      : changes.slice(-1);
  if (!since.length || since.some(({ seat }) => seat === me?.seat)) return null;
  const [
    {
      kind,
      seat,
      cards: [card],
    },
  ] = since;
  const words =
    kind === "swap" && card
      ? t("{who} got the {card} first", { who: player(seat).name, card: called(card) })
      : t("The sandbox has just changed");
  return [words, t("You keep your card")];
}

/** @type {(data: Data, great: Move | undefined, context: Context) => Lines} */
function news(data, great, context) {
  const { raid, turn } = data;
  const me = context.me?.seat;
  const myTurn = !data.turn_is_done || !data.deck ? t("Your turn!") : t("Ending your turn...");
  const whoseTurn = turn === me ? myTurn : t("{who}'s turn", { who: context.player(turn).name });
  if (context.local.tapped?.list === "peek") return [t("Whose hand will you see?")];
  if (raid?.victim === me && raid)
    return [
      t("You are being robbed"),
      t("{who} chooses what to take", { who: context.player(raid.user).name }),
    ];
  if (raid?.user === me && raid)
    return [t("Your {card} is out", { card: called(raid.card) }), whoseTurn];
  if (raid?.wasted) return [t("Too late: a raid was already on"), t("Your card is lost")];
  if (raid?.loud && !raid.victim) return [t("You answered the raid"), whoseTurn];
  const move = great ?? lastOfThisTurn(data);
  if (move && isRobbery(move) && move.cards[0] && [move.seat, move.other].includes(me ?? 0)) {
    const { name: who } = context.player(move.seat === me ? (move.other ?? 0) : move.seat);
    const robbed =
      move.seat === me ? t("You robbed {who}", { who }) : t("{who} robbed you", { who });
    return [robbed, inWords(move)];
  }
  return [whoseTurn, move && aboutMove(move, context)[0]];
}

/** @param {Move} move */
const inWords = ({ cards }) =>
  KINDS.filter((card) => cards.includes(card))
    .map((card) =>
      t("{card}×{count}", {
        card: called(card),
        count: cards.filter((each) => each === card).length,
      }),
    )
    .join(t(", "));

/** @type {(data: Data, held: Holding | undefined, settled: boolean[], context: Context) => Element} */
function sandbox({ sandbox: cards, moves, turn, own }, held, settled, { me }) {
  const afterMove = moves[moves.length - 1]?.number ?? 0;
  /** @type {(card: Card, place: number) => Element} */
  function slot(card, place) {
    const swap = settled[place] && held?.swaps[place];
    const outcome = swap ? "sent" : held ? "too soon" : "nothing to give";
    const attributes = {
      ...(swap && does(swap)),
      ...choosing({ reach: { place, outcome, afterMove }, chosen: swap ? undefined : held?.card }),
      disabled: turn === me?.seat || own?.waits || (settled[place] && card === held?.card),
      is: { takeable: swap },
    };
    return h("button.slot", attributes, namedCard(card, { "data-key": card }));
  }
  return h(
    "div.sandbox",
    { dir: "ltr", role: "group", "aria-label": t("Sandbox") },
    phrase("p.label", t("Sandbox")),
    cards.map(slot),
  );
}

/**
 * Each kind of card has a place of its own, so none ever moves.
 * @type {(data: Data, own: Own, held?: Holding) => Element}
 */
function rack({ deck, kinds }, { hand, end_turn, still_here }, held) {
  /** @param {Card} card */
  function slot(card) {
    const holding = hand.find((each) => each.card === card);
    if (!holding) return h("span.vacant", { "data-key": card }, PICTURES[card]());
    const { copies, ships } = holding;
    const attributes = {
      "data-key": card,
      "aria-label": t("{card}×{count}", { card: called(card), count: copies }),
      "aria-pressed": String(holding === held),
      ...choosing(holding === held ? {} : { chosen: card }),
      ...(still_here && does(still_here)),
    };
    return h(
      "button.slot",
      attributes,
      namedCard(card, { "data-key": copies, is: { stacked: copies > 1 } }),
      copies > 1 && signed("b.copies", "×", copies),
      ships.length > 0 && BOAT({ is: { ready: true } }),
    );
  }
  const last = end_turn
    ? h(
        "button.push.primary.end",
        { ...does(end_turn), ...choosing({}) },
        phrase("span", t("End turn")),
      )
    : h("span.stock", {}, h("b", {}, figures(deck)), phrase("span", t("In the deck")));
  return h(
    "div.rack",
    {
      dir: "ltr",
      role: "group",
      "aria-label": t("Your hand"),
      is: { few: kinds.length < KINDS.length },
    },
    phrase("p.label", t("Your hand")),
    kinds.map(slot),
    last,
  );
}

/** @type {(shipping: Shipping, words: string) => Element} */
const shipButton = ({ action, shipment: { points } }, words) =>
  button({ ...playing(action), is: { primary: true } }, words, t("Points: +{points}", { points }));

/** @param {Card} card */
const effectOf = (card) =>
  card === "chili" ? t("Draw a card") : card === "nori" ? t("New sandbox") : t("Peek at a hand");

/** @param {string} words */
const hint = (words) => fitted("hint", phrase("p", words));

/**
 * What can be done with the chosen card. Tasting keeps to the end, as the rest comes and goes.
 * @type {(data: Data, own: Own, held: Holding | undefined, context: Context) => Child}
 */
function uses({ turn }, { seven, hand, waits }, held, { me, local, player }) {
  /** @type {Local} */
  const { way = 0, list } = local.tapped ?? {};
  const onTurn = turn === me?.seat;
  const allSeven = seven && shipButton(seven, t("Ship all seven"));
  if (waits && !held?.announce) return null;
  if (!held) {
    if (!onTurn)
      return hint(
        hand.length
          ? t("Pick a card of yours, then the one to take")
          : t("You get two cards on your turn"),
      );
    const ready = hand.some(({ ships }) => ships.length);
    return (
      allSeven ??
      hint(
        ready
          ? t("Pick a card with a boat to ship it")
          : t("Nothing to ship yet: it takes three of a spice"),
      )
    );
  }
  const { card, ships, taste, peeks, announce, sneak } = held;
  if (list === "peek")
    return peeks.map(([seat, action]) =>
      h("button.push.whom", playing(action), badge(player(seat)), nameOf(player(seat))),
    );
  if (announce)
    return [
      button(
        { ...playing(announce), is: { raid: true } },
        t("Raid!"),
        t("With a shout"),
        PICTURES[card](),
      ),
      sneak && button(playing(sneak), t("Sneak it in"), t("In silence")),
    ];
  const tasting = taste
    ? playing(taste)
    : peeks.length > 0 && choosing({ chosen: card, list: "peek" });
  const tasteButton =
    tasting && button({ ...tasting, is: { taste: true } }, t("Taste"), effectOf(card));
  if (!onTurn) return [hint(t("Now tap the sandbox card that you want")), tasteButton];
  if (!ships.length) {
    const why =
      card === "rainbow"
        ? t("A rainbow joins any spice that you ship")
        : t("It takes three of a spice");
    return [allSeven ?? hint(why), tasteButton];
  }
  const shipping = ships[way % ships.length];
  const { cards } = shipping.shipment;
  const rainbows = cards.filter((each) => each === "rainbow").length;
  const stepper = h(
    "button.push.rainbows",
    {
      ...choosing({ chosen: card, way: way + 1 }),
      "data-repeats": true,
      "aria-label": t("Rainbows to ship: {count}", { count: rainbows }),
    },
    PICTURES.rainbow(),
    signed("b", "×", rainbows),
  );
  return [
    ships.length > 1 && stepper,
    shipButton(shipping, t("Ship {count}", { count: cards.length })),
    tasteButton,
  ];
}

/** @type {(data: Data, context: Context) => Child} */
function lastHand(data, context) {
  const mine = data.finale.find(({ seat }) => seat === context.me?.seat);
  if (!mine) return null;
  const [words, detail] = aboutScoring(data, context);
  const left =
    mine.left.length > 0 && h("div.left-over", {}, piles(mine.left), phrase("p", t("Left over")));
  const content = h(
    "div",
    {},
    phrase("h2", t("Your last hand")),
    mine.shipments.map(spread),
    left,
    phrase("p.sum", sumOf(mine)),
  );
  return [headline(words, detail), fitted("loot.last-hand", content)];
}
