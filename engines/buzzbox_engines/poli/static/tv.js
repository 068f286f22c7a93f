// The TV: a quay with the sandbox and the deck, and below it a boat for each player.

import {
  anyoneOnKeys,
  badge,
  colourOf,
  CROWN,
  figures,
  fitted,
  h,
  headline,
  milliseconds,
  nameTag,
  noVerdict,
  phrase,
  t,
} from "/static/kit.js";

import { ARROW, HULL, PICTURES, SAIL } from "./art.js";
import {
  inMs,
  KINDS,
  namedCard,
  padFace,
  padsFor,
  piles,
  shout,
  signed,
  smallCard,
  spread,
} from "./cards.js";
import {
  aboutMove,
  aboutScoring,
  isRobbery,
  lastOfThisTurn,
  lingering,
  scoring,
  whyRobbed,
} from "./story.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, LastShipping, Move, Raid, Shipment, Trader } from "./data.js" */

const CARDS_A_LAYER = 8; // of the deck's thickness

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  const great = lingering(data, context);
  return [h("div.sea"), onTheQuay(data, great, context), fleet(data, context)];
}

/** @type {(data: Data, great: Move | undefined, context: Context) => Element[]} */
function onTheQuay(data, great, context) {
  const { raid, void_reason, finale, turn } = data;
  if (finale.length) return [headline(...aboutScoring(data, context)), lastHand(data, context)];
  if (void_reason) return [noVerdict(void_reason), market(data)];
  if (raid?.victim) {
    const who = context.player(raid.user).name;
    const next =
      raid.tied && raid.stage === "times"
        ? t("A tie goes against the next in turn after {who}", { who })
        : t("{who} chooses what to take", { who });
    return [headline(whyRobbed(raid, context), next), times(raid, data)];
  }
  if (raid) return [alarm(raid, data, context)];
  const move = great ?? lastOfThisTurn(data);
  const who = context.player(turn).name;
  const lines = move
    ? aboutMove(move, context)
    : [t("{who}'s turn has begun", { who }), t("Everyone else may swap with the sandbox")];
  const [words, detail = t("It is {who}'s turn, so the others may swap", { who })] = lines;
  if (!great) return [headline(words, detail), market(data)];
  return [headline(words, detail), isRobbery(great) ? robbery(great, context) : shipped(great)];
}

/** @param {Data} data */
function market({ sandbox, deck, moves, prices, seven_points }) {
  const last = moves[moves.length - 1];
  const dealt = sandbox.map((card, place) =>
    namedCard(card, {
      "data-key": `${place} ${card}`,
      "data-move": `sandbox ${place} ${card}`,
      "data-from": last?.place === place ? `hand ${last.seat}` : "deck",
    }),
  );
  const priceList = h(
    "div.prices",
    {},
    phrase("b.title", t("Cards → points")),
    prices.map(([count, points]) =>
      h("p", { dir: "ltr" }, h("span", {}, figures(count)), h("b", {}, figures(points))),
    ),
    seven_points &&
      h(
        "p.seven",
        { dir: "ltr" },
        KINDS.slice(0, 7).map((card) => PICTURES[card]()),
        h("b", {}, figures(seven_points)),
      ),
  );
  const pile = namedCard(
    null,
    { "data-move": "deck", is: { empty: !deck }, style: { "--layers": deck / CARDS_A_LAYER } },
    h("b", {}, figures(deck)),
  );
  return h(
    "div.market",
    { dir: "ltr" },
    priceList,
    h("div.sandbox", {}, phrase("p.label", t("Sandbox")), dealt),
    h("div.deck", {}, pile, phrase("p", t("In the deck"))),
  );
}

/**
 * The cue. It has no headline, because that would move.
 * @type {(raid: Raid, data: Data, context: Context) => Element}
 */
function alarm({ card, user }, { kinds }, { player, players }) {
  const pads = padsFor(kinds).map(([name, cards]) =>
    h("span.pad", {}, padFace(cards, card), anyoneOnKeys(players) && h("kbd", {}, name)),
  );
  const words = h(
    "div",
    { role: "alert" },
    phrase("p.shout", shout(card)),
    phrase("p", t("{who} raids! Press both at once", { who: player(user).name })),
  );
  return h(
    "div.alarm",
    { "data-kind": card },
    PICTURES[card](),
    fitted("call", words),
    h("div.chord", { dir: "ltr" }, pads),
  );
}

/**
 * Each player's time stands over their own boat.
 * @type {(raid: Raid, data: Data) => Element}
 */
function times({ reactions, victim, card }, { traders }) {
  const longest = Math.max(1, ...reactions.map(({ time_us }) => time_us ?? 0));
  const room = reactions.some(({ time_us }) => time_us === null) ? 0.7 : 1;
  /** @param {Trader} trader */
  function column({ seat }) {
    const reaction = reactions.find((each) => each.seat === seat);
    if (!reaction) return h("div.raider", {}, namedCard(card));
    const { time_us, gap_us } = reaction;
    return h(
      "div.reaction",
      {
        is: { caught: seat === victim },
        style: { "--share": time_us === null ? 1 : (room * time_us) / longest },
      },
      phrase("b", time_us === null ? t("no press") : inMs(time_us)),
      time_us !== null &&
        (gap_us
          ? signed("p", "+", milliseconds(gap_us, gap_us < 10_000 ? 1 : 0))
          : phrase("p", t("Quickest!"))),
      h("div.bar", {}, seat === victim && PICTURES[card]()),
    );
  }
  return h("div.times", { dir: "ltr" }, traders.map(column));
}

/** @param {Move} move */
const shipped = ({ seat, cards, points, number }) =>
  fitted(
    "shown",
    h(
      "div",
      { "data-move": `shipped ${number}`, "data-from": `hand ${seat}` },
      spread({ cards: cards.flatMap((card) => card ?? []), points }),
    ),
    { "data-key": `move ${number}` },
  );

/** @type {(move: Move, context: Context) => Element} */
function robbery({ seat, other, cards, points }, { player }) {
  const taken = cards.map((card, at) =>
    namedCard(card, { "data-move": `loot ${at}`, "data-from": `hand ${other}` }),
  );
  return h(
    "div.robbery",
    { dir: "ltr" },
    h("div.party", {}, nameTag(player(other ?? seat)), points > 0 && signed("b.loss", "−", points)),
    ARROW(),
    h("div.taken", {}, taken.length ? taken : namedCard(null, { is: { empty: true } })),
    ARROW(),
    h("div.party", {}, nameTag(player(seat))),
  );
}

/** @type {(data: Data, context: Context) => Element} */
function lastHand(data, context) {
  const { step, now } = scoring(data, context);
  if (step === 0) return market(data);
  const winners = data.winners.map((seat) => badge(context.player(seat)));
  if (!now) return h("div.crowned", {}, CROWN(), h("div", {}, winners));
  const left =
    now.left.length > 0 && h("div.left-over", {}, piles(now.left), phrase("p", t("Left over")));
  return fitted(
    "shown",
    h(
      "div",
      { dir: "ltr", "data-move": `last ${now.seat}`, "data-from": `hand ${now.seat}` },
      now.shipments.map(spread),
      left,
    ),
    { "data-key": now.seat },
  );
}

/**
 * How a player stood before their hand was scored.
 * @type {(trader: Trader, last: LastShipping) => Trader}
 */
const unscored = ({ seat, hand_size, shipments }, last) => ({
  seat,
  points: last.points_before,
  hand_size: last.shipments.reduce((size, { cards }) => size + cards.length, hand_size),
  shipments: shipments.slice(0, shipments.length - last.shipments.length),
});

/** @type {(data: Data, context: Context) => Element} */
function fleet(data, context) {
  const { now, waiting } = scoring(data, context);
  const over = data.finale.length > 0;
  const traders = data.traders.map((trader) => {
    const last = waiting.find(({ seat }) => seat === trader.seat);
    return last ? unscored(trader, last) : trader;
  });
  const most = Math.max(1, ...traders.map(({ points }) => points));
  const move = over ? undefined : lastOfThisTurn(data);
  /** @param {Trader} trader */
  function boat({ seat, points, hand_size, shipments }) {
    const player = context.player(seat);
    const onTurn = !over && seat === data.turn;
    const is = {
      lit: over ? seat === now?.seat : !data.raid && onTurn,
      caught: seat === data.raid?.victim,
    };
    const drawn = {
      "data-key": data.turns,
      "data-move": `draw ${data.turns}`,
      "data-from": "deck",
    };
    return h(
      "div.boat",
      { "data-key": seat, is, style: colourOf(player) },
      SAIL({ is: { sail: true } }),
      points === most && CROWN({ is: { crown: true }, "aria-label": t("In the lead") }),
      h("b.points", { "data-key": points }, figures(points)),
      h(
        "span.held",
        { "data-move": `hand ${seat}` },
        onTurn && h("span.drawn", drawn),
        h("b", {}, figures(hand_size)),
      ),
      move?.seat === seat && justHandled(move),
      h(
        "div.cargo",
        {},
        shipments.map((each, at) => crate(each, seat, at)),
      ),
      h("div.hull", {}, HULL({ preserveAspectRatio: "none" }), nameTag(player)),
      onTurn && phrase("p.on-turn", t("Their turn")),
    );
  }
  return h("div.fleet", { dir: "ltr" }, traders.map(boat));
}

/**
 * The card that a player has just taken or tasted flies to their boat.
 * @param {Move} move
 */
function justHandled({ kind, seat, cards: [card], place, number }) {
  if (!card || (kind !== "swap" && kind !== "taste")) return null;
  return smallCard(card, {
    is: { handled: true },
    "data-key": number,
    "data-move": `handled ${number}`,
    "data-from": kind === "swap" ? `sandbox ${place} ${card}` : `hand ${seat}`,
  });
}

/** @type {(shipment: Shipment, seat: number, at: number) => Element} */
function crate({ cards }, seat, at) {
  const kinds = [...new Set(cards)];
  return h(
    "span.crate",
    { "data-move": `crate ${seat} ${at}`, "data-from": `hand ${seat}` },
    kinds.length > 2
      ? h(
          "span.card.small.all-seven",
          {},
          kinds.map((card) => PICTURES[card]()),
        )
      : kinds.reverse().map((card) => smallCard(card)),
    h("b.copies", {}, figures(cards.length)),
  );
}
