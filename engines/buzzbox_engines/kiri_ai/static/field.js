// The field, which the TV and the phones share: the spaces, both samurai, and their blows.

import { badge, colourOf, figures, h, hearts, nameTag, phrase, t } from "/static/kit.js";

import { LOCK, MARKS, SPARK, WAVE, WOUND } from "./art.js";
import { isGuard, poseOf, stanceSign } from "./cards.js";
import { samurai } from "./samurai.js";
import { cardName, isMove, lands, stanceName } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Deed, Fighter } from "./data.js" */

/**
 * @typedef {object} Figure How one samurai is to be drawn.
 * @property {number} place
 * @property {string} pose
 * @property {readonly number[]} [lit] The spaces that are lit in their colour.
 * @property {number} [cameFrom]
 * @property {boolean} [waits] They move after the other has.
 * @property {Deed} [striking]
 * @property {number} [wounds]
 */

const SWING_MS = 450;
// A samurai spills out of a narrow box, because a wide one at the edge would make the page scroll.
const BY_HEIGHT = { preserveAspectRatio: "xMidYMax slice" };
/** @type {Record<string, number>} How far above the ground a cut flies, in ems. */
const HEIGHTS = { head: 7, side: 4.4, leg: 1.8 };

/** @param {Pick<Fighter, "stance">} fighter */
export const atRest = ({ stance }) => stance ?? "guard";

/**
 * Acts out the present moment.
 * @type {(data: Data, context: Context) => Figure[]}
 */
export function figuresOf({ phase, fighters, exchanges, clashes, winners }, { step }) {
  const exchange = exchanges[exchanges.length - 1];
  const landed = phase === "blows" && step(`blows ${clashes}`, [SWING_MS]) > 0;
  return fighters.map((fighter, side) => {
    const { place, lives, seat, may_start_on } = fighter;
    const [deed, answer] = [exchange?.deeds[side], exchange?.deeds[1 - side]];
    const resting = { place, pose: atRest(fighter) };
    if (phase === "placing") return { ...resting, lit: may_start_on };
    if (phase === "choosing") return resting;
    if (phase === "over")
      return { place, pose: winners.includes(seat) ? "victory" : lives ? resting.pose : "fallen" };
    const guarding = isGuard(deed.card) ? { place, pose: poseOf(deed) } : resting;
    if (phase === "cards") return deed.card === "dodge" ? resting : guarding;
    if (phase === "moves" && !isMove(deed)) return guarding;
    if (phase === "moves")
      return {
        place,
        pose: poseOf(deed),
        cameFrom: deed.start,
        waits: exchange.moves_second === side,
      };
    const figure = { ...guarding, lit: deed.reach, wounds: landed ? deed.lives_lost : 0 };
    if (deed.blow === "wrong_stance") figure.pose = "fumble";
    else if (deed.blow) Object.assign(figure, { pose: poseOf(deed), striking: deed });
    if (figure.wounds) figure.pose = lives ? "hit" : "fallen";
    else if (landed && answer.blow === "countered") figure.pose = "side";
    return figure;
  });
}

/** @type {(both: Figure[], data: Data, context: Context) => Element} */
export function field(both, data, { player }) {
  const players = data.fighters.map(({ seat }) => player(seat));
  const distance = both[1].place - both[0].place;
  /** @param {number} place */
  function space(place) {
    const lights = both.map(
      ({ lit }, side) =>
        lit?.includes(place) && h("i.light", { "data-side": side, style: colourOf(players[side]) }),
    );
    return h("div.space", { "data-place": place }, lights);
  }
  /** @type {(figure: Figure, side: number) => Element} */
  const fighter = ({ place, pose, waits, wounds }, side) =>
    h(
      "div.fighter",
      {
        "data-key": side,
        "data-side": side,
        "data-place": place,
        is: { waits, wounded: wounds, fallen: pose === "fallen" },
        style: { ...colourOf(players[side]), "--place": place },
      },
      h(
        "div.body",
        {},
        MARKS[pose]?.({ ...BY_HEIGHT, is: { mark: true } }),
        samurai(pose, BY_HEIGHT),
      ),
      badge(players[side]),
      wounds ? h("div.wound", {}, WOUND(), h("b", {}, `−${figures(wounds)}`)) : null,
    );
  return h(
    "div.field",
    {
      dir: "ltr",
      "data-distance": distance,

      style: { "--size": data.size },
    },
    h(
      "div.spaces",
      {},
      Array.from({ length: data.size }, (_, at) => space(at + 1)),
    ),
    ...both.map((figure, side) => footsteps(figure, colourOf(players[side]))),
    both.map(fighter),
    ...both.map((_, side) => cut(both, side, colourOf(players[side]), data.clashes)),
  );
}

/** @type {(from: number, to: number) => Record<string, number>} */
const span = (from, to) => ({ "--from": Math.min(from, to), "--length": Math.abs(to - from) });

/** @type {(figure: Figure, colour: Record<string, string>) => Child} */
const footsteps = ({ place, cameFrom = place }, colour) =>
  cameFrom !== place &&
  h("div.footsteps.between", {
    is: { mirrored: place < cameFrom },
    style: { ...colour, ...span(cameFrom, place) },
  });

/**
 * A cut flies until it meets the other samurai or their blade, or else to the end of its reach.
 * @type {(both: Figure[], side: number, colour: Record<string, string>, clash: number) => Child}
 */
function cut(both, side, colour, clash) {
  const { striking, place } = both[side];
  if (!striking?.reach.length) return null;
  const { blow, reach } = striking;
  const target = both[1 - side].place;
  const stopped = ["blocked", "half_blocked", "countered", "parried"].includes(blow ?? "");
  const meets = blow === "parried" ? (place + target) / 2 : target;
  const end = stopped || lands(striking) ? meets : reach[reach.length - 1];
  const height = HEIGHTS[blow === "dodged" ? "leg" : poseOf(striking)] ?? HEIGHTS.side;
  return h(
    "div.cut.between",
    {
      "data-key": `${clash} ${side}`,
      is: {
        mirrored: side,
        short: Math.abs(end - place) < 2,
        stopped,
        parried: blow === "parried",
      },
      style: { ...colour, ...span(place, end), "--height": `${height}em` },
    },
    h("div.flight", {}, WAVE()),
    stopped && SPARK({ is: { spark: true } }),
  );
}

/**
 * A samurai's name and lives.
 * @type {(side: number, data: Data, context: Context, ...more: Child[]) => Element}
 */
export function plate(side, { fighters, phase, exchanges, full_lives }, { player }, ...more) {
  const { seat, lives } = fighters[side];
  const lost = phase === "blows" ? exchanges[exchanges.length - 1].deeds[side].lives_lost : 0;
  const attributes = { "data-key": side, "data-side": side };
  return h(
    "div.plate",
    attributes,
    nameTag(player(seat)),
    hearts(lives, full_lives, lost),
    ...more,
  );
}

/** @type {(words: string, sign?: Child) => Element} */
const note = (words, sign) => h("p.note", {}, sign, phrase("span", words));

/**
 * What anyone may know of a samurai, and the other should think about.
 * @param {Fighter} fighter
 */
export const notesOn = ({ stance, locked, spent, moves_first, wins_a_double_fall }) => ({
  stance: stance && note(stanceName(stance), stanceSign(stance)),
  locked: locked && note(cardName(locked), LOCK({ "aria-label": t("Locked card") })),
  spent:
    spent.length > 0 &&
    note(t("Spent: {cards}", { cards: spent.map((card) => cardName(card)).join(t(", ")) })),
  first: moves_first && note(t("Moves first")),
  edge: wins_a_double_fall && note(t("Wins if both fall")),
});
