// The phone: whom you follow, what is on the table, your stack, and under it your calls.

import { CROWN, does, fitted, h, headline, key, nameTag, phrase, t } from "/static/kit.js";

import { CARDS } from "./art.js";
import { emptyTable, hintBubble, KEYS, mobster, pile, replay, speech, stack } from "./parts.js";
import { advice, answers, flipped, news } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Data, Sitter } from "./data.js" */

/**
 * The attributes of a key that cannot be touched just now. A flip and a call are the same keys to
 * the rules, so a stray touch on one would be taken for the other.
 * @type {Attributes}
 */
const LOCKED = { "aria-disabled": "true", tabindex: -1, is: { idle: true } };
const OPEN_TO_DISPUTE = ["flip", "last_card", "accused"];

/** @type {(data: Data, context: Context) => Child} */
export function status({ sitters }, { me }) {
  const mine = sitters.find(({ seat }) => seat === me?.seat);
  return (
    mine &&
    h(
      "span.fiesen7",
      { is: { tally: true } },
      mine.ahead && CROWN({ "aria-label": t("You have the fewest cards") }),
      phrase("span", t("Cards left: {count}", { count: mine.cards })),
    )
  );
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  const mine = data.sitters.find(({ seat }) => seat === context.me?.seat);
  if (!mine) return news(data, context);
  return [
    whomYouFollow(mine, context),
    toThePlayer(mine, data, context),
    h("div.window", { is: { blamed: mine.took } }, onTheTable(data, context)),
    pad(data, context),
  ];
}

/** @type {(data: Data, context: Context) => Element | null} */
export function pad(data, { me }) {
  const mine = data.sitters.find(({ seat }) => seat === me?.seat);
  if (!mine) return null;
  if (data.dispute?.seat === mine.seat) return owningUp(data);
  const keys = h("div.keys", { dir: "ltr" }, calls(mine, data));
  return h("div.controls", {}, ownStack(mine, data), keys);
}

/**
 * It never changes, so it teaches the order and says nothing of the turn.
 * @type {(mine: Sitter, context: Context) => Element}
 */
function whomYouFollow({ seat, after, after_double }, { player }) {
  const double =
    after_double === seat
      ? phrase("span.again", t("After your own double, go again"))
      : after_double && [phrase("span", t("or a double from")), nameTag(player(after_double))];
  return h(
    "div.follows",
    {},
    h("p.first", {}, CARDS.single(), phrase("span", t("You come after")), nameTag(player(after))),
    double && h("p.second", {}, CARDS.double(), double),
  );
}

/** @type {(mine: Sitter, data: Data, context: Context) => Element} */
function toThePlayer({ seat }, data, context) {
  const { phase, top, hint, mode } = data;
  if (data.announced === seat && phase === "lead")
    return headline(t("You start!"), t("Flip a card. The count begins at 1"));
  if (hint?.seat === seat && phase === "flip") return headline(t("Your turn: flip!"));
  const toCall = data.caller === seat || (mode === "aloud" && top?.seat === seat);
  if (top?.card === "gun" && toCall && hint) return news(data, context);
  if (top && toCall && (phase === "call" || phase === "flip"))
    return headline(t("Your card: what is the call?"), hint && advice(top.card, mode));
  if (top && hint && phase === "flip") {
    const [owner, who] = [context.player(top.seat).name, context.player(hint.seat).name];
    return headline(flipped(top.card, owner), t("{who} flips next", { who }));
  }
  return news(data, context);
}

/** @type {(data: Data, context: Context) => Child} */
function onTheTable(data, context) {
  const { top } = data;
  if (data.replay.length) return replay(data, context);
  if (top) {
    const words = speech(top.seat, data, context) ?? (!top.silent && hintBubble(data));
    return [
      h("div.speaker", {}, h("div.voice", {}, words), mobster(top.seat, data, context)),
      pile(data, context),
    ];
  }
  return emptyTable(data, context);
}

/**
 * Without hints, it looks the same whether or not it is this player's turn.
 * @type {(mine: Sitter, data: Data) => Element}
 */
function ownStack({ seat, cards }, { phase, announced, caller, hint }) {
  const inPlay = phase === "flip" || phase === "call";
  const live = announced === seat || (hint ? hint.seat === seat : inPlay);
  const [label, when] =
    phase === "recap" && live
      ? [t("Play on"), t("once you know the count")]
      : [t("Flip"), t("only on your turn")];
  const state = caller === seat ? LOCKED : { is: { idle: !live } };
  const words = h("span.words", {}, phrase("bdi", label), phrase("small", when));
  return key("A", [stack(cards), words], {
    ...state,
    is: { flip: true, ...state.is },
  });
}

/** @type {(mine: Sitter, data: Data) => Child} */
function calls({ seat }, { mode, phase, caller, choices, cough, top }) {
  const offered = caller === seat ? choices : [];
  if (offered[0]?.action)
    return offered.map(({ words, action }, at) => answer(words, action ?? "", at));
  if (mode === "keys")
    return KEYS.map((name, at) =>
      offered[at]
        ? key(name, phrase("bdi", offered[at].words))
        : key(name, "?", { ...LOCKED, "aria-label": t("No call to make") }),
    );
  if (mode === "taps") {
    const label = [
      phrase("bdi", t("Tap out the number")),
      phrase("small", t("hold: {label}", { label: cough ?? "" })),
    ];
    return key("A", label, { "data-repeats": true, ...(caller === seat ? {} : LOCKED) });
  }
  const open = top && top.seat !== seat && OPEN_TO_DISPUTE.includes(phase);
  const label = [phrase("bdi", t("Accuse")), phrase("small", t("if you heard a wrong call"))];
  return key("C", label, { is: { idle: !open } });
}

/** @type {(words: string, action: string, at: number) => Element} */
const answer = (words, action, at) =>
  h(`button.push.answer.on-${KEYS[at]}`, does(action), fitted("label", phrase("span", words)));

/** @param {Data} data */
const owningUp = ({ dispute }) =>
  h(
    "div.owning-up",
    {},
    dispute?.answers.map((action, at) => answer(answers()[at], action, at)),
  );
