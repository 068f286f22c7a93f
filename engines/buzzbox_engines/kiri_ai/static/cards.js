// The cards: a samurai doing what the card does, its name, and a small field with its reach.

import { colourOf, figures, fitted, h, phrase } from "/static/kit.js";

import { ARROWS, CREST, MARKS, STANCE_SIGNS } from "./art.js";
import { still } from "./samurai.js";
import { blowName, cardName, isMove, lands } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Card, Data, Deed, Stance } from "./data.js" */

/** @typedef {{ card: Card, steps?: number, stance?: Stance | null }} Play */

/** @type {Partial<Record<Card, string>>} The published game's strikes borrow the classic poses. */
const SAME_POSE = { high: "head", balanced: "side", low: "leg" };
const GUARDS = ["block_high", "block_side", "block_low", "dodge", "counter"];
const SPECIALS = ["lightning", "dodge", "kesa", "zan_tetsu", "counter"];
const [WIDE_FRAME, TALL_FRAME] = ["-52 -186 212 194", "-98 -190 208 198"];

/** @param {Play} play */
export function poseOf({ card, steps, stance }) {
  if (!isMove({ card })) return SAME_POSE[card] ?? card;
  if (steps) return steps > 0 ? "forward" : "back";
  return card === "rush" ? (stance ?? "earth") : "guard";
}

/** @param {Card} card */
export const isSpecial = (card) => SPECIALS.includes(card);

/** @param {Card} card */
export const isGuard = (card) => GUARDS.includes(card);

/** @param {Card} card */
export function kindOf(card) {
  if (isSpecial(card)) return "special";
  return isMove({ card }) ? "moving" : isGuard(card) ? "guarding" : "striking";
}

/** @param {Play} play */
function markOf(play) {
  const { card, steps } = play;
  if (!isMove(play)) return MARKS[poseOf(play)];
  if (card === "rush") return steps ? ARROWS.charge : ARROWS.change;
  return steps ? (steps > 0 ? ARROWS.forward : ARROWS.back) : ARROWS.either;
}

/**
 * A card's picture. The right-hand samurai's is mirrored, to face the way that they do.
 * @type {(play: Play, side: number) => Element}
 */
export function picture(play, side) {
  const viewBox = isMove(play) || isGuard(play.card) ? TALL_FRAME : WIDE_FRAME;
  return h(
    "span.picture",
    { is: { mirrored: side } },
    markOf(play)({ viewBox }),
    still(poseOf(play), { viewBox }),
  );
}

/** @param {string} name */
export const caption = (name) => fitted("caption", phrase("span", name));

/**
 * The whole field in little: where both would stand, and the spaces that a blade would reach.
 * @type {(deed: Pick<Deed, "end" | "reach">, data: Data, context: Context) => Element}
 */
export function smallField({ end, reach }, { size, fighters, own, phase }, { player }) {
  const other = fighters[1 - (own?.side ?? 0)];
  /** @type {(places: readonly number[]) => string} */
  const bars = (places) => places.map((place) => `M${place * 10 - 9.3} 9h8.6v5h-8.6z`).join("");
  const everywhere = Array.from({ length: size }, (_, at) => at + 1);
  const apart = end === other.place ? (own?.side ? 2.4 : -2.4) : 0;
  return h(
    "svg.small-field",
    { viewBox: `0 0 ${size * 10} 14`, "aria-hidden": "true", "data-reach": reach.join(" ") },
    h("path.spaces", { d: bars(everywhere) }),
    h("path.reached", { d: bars(reach) }),
    phase !== "placing" &&
      h("circle", {
        cx: other.place * 10 - 5 - apart,
        cy: 4.5,
        r: 2.6,
        style: colourOf(player(other.seat)),
      }),
    h("circle", { cx: end * 10 - 5 + apart, cy: 4.2, r: 3.6 }),
  );
}

/** @param {Stance} stance */
export const stanceSign = (stance) => STANCE_SIGNS[stance]({ is: { sign: true } });

/** @type {(play: Play, side: number, attributes: Attributes, ...more: Child[]) => Element} */
const faceUp = (play, side, attributes, ...more) =>
  h(
    `div.tile.${kindOf(play.card)}`,
    attributes,
    picture(play, side),
    caption(cardName(play.card, play.steps)),
    ...more,
  );

/** @param {Attributes} attributes */
const faceDown = (attributes) => h("div.tile.face-down", attributes, CREST());

/**
 * One side's cards of the latest round, each stamped with what came of it once that is known.
 * @type {(side: number, which: number[], data: Data, context: Context) => Element}
 */
export function playedCards(side, which, data, { player }) {
  const { phase, exchanges, fighters, classic, clashes } = data;
  const { announced, ready, seat } = fighters[side];
  const revealing = phase === "cards" || phase === "moves" || phase === "blows";
  const shown = fighters.some((each) => each.announced) ? [] : exchanges;
  /** @param {number} at */
  function card(at) {
    const deed = shown[at]?.deeds[side];
    if (announced) return faceUp({ card: announced }, side, { "data-key": announced });
    if (!deed && phase === "over") return null;
    if (!deed) return revealing || ready ? faceDown({ "data-key": at }) : h("div.tile.awaited");
    const current = revealing && at === shown.length - 1;
    const blow = (!current || phase === "blows") && deed.blow;
    return faceUp(
      deed,
      side,
      { "data-key": `clash ${clashes - shown.length + at}`, is: { past: !current } },
      !classic && h("b.order", {}, figures(at + 1)),
      blow && fitted("stamp", phrase("b", blowName(blow)), { is: { lands: lands(deed) } }),
    );
  }
  const style = colourOf(player(seat));
  return h("div.played", { "data-side": side, style }, which.map(card));
}
