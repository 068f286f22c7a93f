// The boats, dice and scoreboards that both the TV and phones show.

import { badge, colourOf, CROWN, figures, fitted, h, hearts, nameOf, t } from "/static/kit.js";

import * as art from "./art.js";
import { beastName, partyOf } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Data, Party, Slot } from "./data.js" */
/** @import { Who } from "./words.js" */

const LIVES = 3;
const FULL_STAMINA = 5;
const P_COLOUR = "#b9b4d6";

/** @type {(who: Who, context: Context) => Record<string, string>} */
export const colour = (who, { player }) =>
  colourOf(who === "P" ? { colour: P_COLOUR } : player(who));

/** @type {(name: keyof typeof art.THINGS, attributes?: Attributes) => Element} */
export const thing = (name, attributes) => art.THINGS[name](attributes);

/** The one map, which slides to wherever it is drawn next. */
export const theMap = () => h("span.the-map", { "data-move": "map" }, thing("map"));

/** @param {(keyof typeof art.THINGS)[]} names */
export const laidOut = (names) => names.map((name) => (name === "map" ? theMap() : thing(name)));

/** @type {(who: Who, context: Context) => Element} */
export const portrait = (who, { player }) =>
  who === "P" ? art.HAT({ is: { portrait: true } }) : badge(player(who));

/**
 * Someone in their boat. What they carry is beside the boat and not in it, to slide by itself.
 * @type {(who: Who, data: Data, context: Context, attributes?: Attributes, ...carried: Child[]) => Element}
 */
export function sailor(who, data, context, attributes = {}, ...carried) {
  const mapIsElsewhere = [data, ...data.areas].some(({ things }) => things.includes("map"));
  const hat = who === "P" && `hat-${partyOf(data, who)?.place}`;
  return h(
    "div.sailor",
    { "data-key": who, ...attributes, style: { ...colour(who, context), ...attributes.style } },
    h(
      "div.boat",
      { "data-move": `boat-${who}`, "data-from": hat },
      who === "P" ? art.AGENT() : [art.KAYAK(), badge(context.player(who))],
    ),
    who === data.holder && data.round > 0 && !mapIsElsewhere && theMap(),
    ...carried,
  );
}

/** @type {(pips: number, attributes?: Attributes) => Element} */
export const d6 = (pips, attributes = {}) =>
  h("span.die", { "data-pips": pips, ...attributes }, art.D6[pips - 1]());

/** @type {(pips: number, attributes?: Attributes) => Element} */
export const d4 = (pips, attributes = {}) =>
  h("span.die.d4", { "data-pips": pips, ...attributes }, art.D4(), h("b", {}, figures(pips)));

/** @param {Slot} slot */
export const slot = ({ shape, filled }) => thing(shape, { is: { hollow: !filled } });

/** @param {Slot[]} slots */
const relic = (slots) => h("span.relic", {}, art.RELIC(), slots.map(slot));

/** @type {(picture: Element, count: number, label: string) => Element} */
const counted = (picture, count, label) =>
  h(
    "span.counted",
    { role: "img", "aria-label": label },
    picture,
    h("b", { "data-key": count }, figures(count)),
  );

/** @param {number} count */
export const points = (count) =>
  counted(art.STAR(), count, t("Points: {points}", { points: count }));

/** @param {number} count */
export const stamina = (count) =>
  counted(thing("stamina"), count, t("Stamina: {count}", { count }));

/** @type {(party: Party, justHit?: boolean) => Child} */
export const lives = (party, justHit = false) =>
  party.lives !== null && hearts(party.lives, LIVES, Number(justHit));

/**
 * Wounds block a player's last spaces. P's last one is a gun, because filling it makes him shoot.
 * @param {Party} party
 */
function staminaTrack({ who, stamina: count, cap }) {
  if (count === null) return null;
  /** @param {number} at */
  const space = (at) => {
    if (at < count) return thing("stamina");
    if (at >= (cap ?? Infinity)) return art.CROSS({ is: { blocked: true } });
    if (who === "P" && at === FULL_STAMINA - 1) return art.GUN({ is: { threat: true } });
    return thing("stamina", { is: { hollow: true } });
  };
  return h(
    "span.stamina-track",
    { role: "img", "aria-label": t("Stamina: {count}", { count }) },
    Array.from({ length: Math.max(count, FULL_STAMINA) }, (_, at) => space(at)),
  );
}

/**
 * How someone stands: their points, then their health and purse, then their relics.
 * @type {(party: Party, data: Data, context: Context) => Element}
 */
export function scoreboard(party, data, context) {
  const { who, score, gems, fake_maps: fakes } = party;
  const player = who === "P" ? null : context.player(who);
  const belongings = [
    ...(party.relics.length ? party.relics.map(relic) : [art.RELIC({ is: { hollow: true } })]),
    ...party.spare.map((shape) => thing(shape, { is: { spare: true } })),
    ...party.powers.map((beast) => art.BEASTS[beast]({ "aria-label": beastName(beast) })),
  ];
  return h(
    "section.scoreboard",
    {
      "data-key": who,
      is: { his: !player, leads: party.leads, out: party.lives === 0 },
      style: colour(who, context),
    },
    h(
      "div.owner",
      {},
      portrait(who, context),
      player ? nameOf(player) : h("span.who", {}, "P"),
      who === data.holder && data.round > 0 && thing("map", { "aria-label": t("The map") }),
      party.leads && CROWN({ is: { crown: true }, "aria-label": t("In the lead") }),
      score && points(score.total),
    ),
    h(
      "div.meters",
      {},
      staminaTrack(party),
      lives(party, data.moment === "wound" && data.cast[0] === who),
      gems > 0 && counted(art.GEM(), gems, t("Gems: {count}", { count: gems })),
      fakes > 0 && counted(art.FAKE_MAP(), fakes, t("Fake maps: {count}", { count: fakes })),
    ),
    fitted("hoard", h("div", {}, belongings)),
  );
}
