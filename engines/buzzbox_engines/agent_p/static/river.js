// The river: all of it while boats move and things are taken, and close up for an encounter.

import { CROWN, figures, h } from "/static/kit.js";

import * as art from "./art.js";
import { colour, d4, d6, laidOut, portrait, sailor, slot, theMap, thing } from "./pieces.js";
import { partyOf } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Area, Chase, Data, Moment, Party } from "./data.js" */
/** @import { Who } from "./words.js" */

const CAMP = 0; // where boats wait until the cards are shown, as if it were an area

/**
 * With `mine`, this phone's own boat is drawn in that area before the cards are shown.
 * @type {(data: Data, context: Context, mine?: number | null) => Element}
 */
export function river(data, context, mine = null) {
  const closeUp = CLOSE_UPS[data.moment];
  const stretch = { preserveAspectRatio: "xMidYMax slice" };
  return h(
    "div.river",
    {
      dir: "ltr",
      "aria-hidden": "true",
      is: { unstocked: !data.river },
      style: { "--areas": data.areas.length },
    },
    art.JUNGLE({ ...stretch, is: { jungle: true } }),
    h("div.water", {}, art.RIPPLES(stretch)),
    closeUp
      ? h(`div.close-up.is-${data.moment}`, {}, closeUp(data, context))
      : wholeRiver(data, context, mine),
  );
}

/** @type {(data: Data, context: Context, mine: number | null) => Element} */
function wholeRiver(data, context, mine) {
  /** @param {Party} party */
  const placeOf = ({ who, place }) => place ?? (who === context.me?.seat ? mine : null) ?? CAMP;
  // Until his card is shown, P is only the hats in the water.
  const afloat = data.parties.filter(({ who, place, lives }) => (who === "P" ? place : lives));
  /** @param {Party} party */
  function boat(party) {
    const together = afloat.filter((other) => placeOf(other) === placeOf(party));

    const is = {
      [`berth-${together.indexOf(party)}`]: true,
      his: party.who === "P",
      [`of-${together.length}`]: true,
      camped: placeOf(party) === CAMP,
      "hauls-left": haulsLeft(placeOf(party), afloat.map(placeOf), data),
    };
    const style = { "--at": placeOf(party) };
    return sailor(party.who, data, context, { is, style }, inHand(party, data, context));
  }
  return h(
    "div.reach",
    {},
    art.CAMP({ is: { camp: true } }),
    data.areas.map((area) => shore(area, data, context, area.number === mine)),
    data.chase && wake(data.chase),
    afloat.map(boat),
  );
}

/**
 * What was taken is shown on whichever side it fits, and there hides fewer boats.
 * @type {(place: number, boats: number[], data: Data) => boolean}
 */
function haulsLeft(place, boats, { things, areas }) {
  const width = things.length > 1 ? 2 : 1; // in areas
  if (place <= width) return false;
  if (place + width > areas.length) return true;
  const near = boats.filter((other) => Math.abs(other - place) <= width);
  return (
    near.filter((other) => other < place).length < near.filter((other) => other > place).length
  );
}

/** @type {(area: Area, data: Data, context: Context, chosen: boolean) => Element} */
function shore({ number, things, marked, p_may_start }, data, context, chosen) {
  const choosing = data.moment === "kayak" || data.moment === "take_back";
  const without = data.parties.filter(({ cards_out }) => choosing && cards_out.includes(number));
  return h(
    "div.shore",
    { is: { marked: marked || chosen }, style: { "--at": number } },
    h("b.signpost", {}, figures(number)),
    h("div.stock", { "data-key": data.round, "data-move": `area-${number}` }, laidOut(things)),
    without.map(({ who }) => h("span.card-out", { style: colour(who, context) }, art.CROSS())),
    p_may_start && h("span.lurking", { "data-move": `hat-${number}` }, art.HAT(), h("b", {}, "?")),
    data.moment === "scramble" && marked && art.BURST({ is: { clash: true } }),
  );
}

/**
 * A kayak card, face down or face up, or what has just been taken.
 * @type {(party: Party, data: Data, context: Context) => Child}
 */
function inHand(
  { who, place },
  { moment, waiting_for, cast, things, areas, steps, river },
  context,
) {
  if (moment === "kayak" && river && who !== "P")
    return !waiting_for.includes(who) && h("span.card.back.held");
  if (moment === "card" && who === "P")
    return h("span.haul", {}, portrait(who, context), h("span.card", {}, figures(place ?? "")));
  if (cast[0] !== who || !things.length) return null;
  // The map slides by itself.
  const from = !things.includes("map") && `area-${areas.find(({ marked }) => marked)?.number}`;
  return h(
    "span.haul",
    { "data-key": steps, "data-move": `haul-${steps}`, "data-from": from },
    portrait(who, context),
    laidOut(things),
  );
}

/**
 * P's way from his card towards the map, with the stamina that each area costs him.
 * @param {Chase} chase
 */
function wake({ origin, target, reached }) {
  const way = Math.sign(target - origin);
  const legs = Array.from({ length: Math.abs(target - origin) }, (_, at) => {
    const paid = at < Math.abs(reached - origin);
    return h(
      "div.leg",
      { is: { paid }, style: { "--at": origin + way * (at + 0.5) } },
      thing("stamina", { is: { hollow: !paid } }),
    );
  });
  const card = h("span.card.start", { style: { "--at": origin } }, figures(origin));
  return [...legs, ...(origin === reached ? [] : [card])];
}

// Close-ups

/** @typedef {(data: Data, context: Context) => Child} CloseUp */

/** @type {(data: Data, ...content: Child[]) => Element} */
const spotlight = ({ steps }, ...content) => h("div.spotlight", { "data-key": steps }, ...content);

/** @type {(data: Data, ...content: Child[]) => Element} */
const treasure = (data, ...content) => spotlight(data, h("span.rays"), ...content);

/** @type {(picture: (data: Data) => Child) => CloseUp} */
const finding = (picture) => (data, context) => [
  sailor(data.cast[0], data, context),
  treasure(data, picture(data)),
];

/** @type {(...pictures: Child[]) => Element} */
const plaque = (...pictures) => h("span.plaque", {}, ...pictures);

/** @param {number} count */
const bolts = (count) => Array.from({ length: count }, () => thing("stamina"));

/** @type {(picture: (data: Data) => Child) => CloseUp} */
const gunfight = (picture) => (data, context) => {
  const fired = data.moment === "shot";
  const struck = data.hit || data.moment === "wound";
  /** @param {Who} who */
  const target = (who) =>
    sailor(
      who,
      data,
      context,
      { is: { turned: true, struck, sunk: partyOf(data, who)?.lives === 0 } },
      fired && (data.hit ? art.BURST({ is: { blow: true } }) : art.SPLASH({ is: { miss: true } })),
      (data.moment === "aim" || data.moment === "trade") && h("span.sights"),
    );
  const gun = h("span.gun", {}, art.GUN(), fired && art.BURST({ is: { flash: true } }));
  return [
    sailor("P", data, context, {}, gun),
    spotlight(data, picture(data)),
    h("div.targets", {}, data.cast.map(target)),
  ];
};

/** @param {Data} data */
function gunDice({ his_dice, hit }) {
  if (!his_dice) return null;
  const { d6: white, d4: red } = his_dice;
  const sign = red > white ? ">" : red < white ? "<" : "=";
  // Both dice are his. The one that he needs to be higher is on his side.
  const owner = art.HAT({ is: { portrait: true } });
  return h("div.dice", { is: { hit } }, owner, d4(red), h("b.sign", {}, sign), d6(white));
}

/** @type {CloseUp} */
function scramble(data, context) {
  const { his_dice: his, rolls, cast, moment } = data;
  const area = data.areas.find(({ marked }) => marked);
  /** @param {Party} party */
  function diceOf({ who, stamina, powers }) {
    if (who === "P" && his)
      return [
        d6(his.d6, { "data-key": his.d6, is: { ignored: his.d6 < his.d4 } }),
        d4(his.d4, { is: { ignored: his.d4 <= his.d6 } }),
      ];
    // A reroll is paid for, so the key changes even if the die falls the same way again.
    const key = `${rolls[who]} ${stamina} ${powers.length}`;
    return rolls[who] ? d6(rolls[who], { "data-key": key }) : h("b.die.unknown", {}, "?");
  }
  /** @param {Party} party */
  const contestant = (party) =>
    h(
      "div.contestant",
      { "data-key": party.who, is: { first: moment === "ranked" && cast[0] === party.who } },
      h("div.dice", {}, diceOf(party)),
      sailor(party.who, data, context),
    );
  const here = data.parties.filter(({ place }) => place === area?.number).map(contestant);
  const prize = h(
    "div.prize",
    {},
    h("b.signpost", {}, figures(area?.number ?? "")),
    h("div.stock", {}, laidOut(area?.things ?? [])),
  );
  return [...here.slice(0, -1), prize, ...here.slice(-1)];
}

/** @type {CloseUp} */
function fakeMap(data, context) {
  const [forger, victim] = data.cast;
  const [rolled] = Object.values(data.rolls);
  const verdict = data.moment === "faked" && (data.holder === forger ? art.TICK() : art.CROSS());
  return [
    sailor(forger, data, context),
    spotlight(data, art.FAKE_MAP(), (rolled || verdict) && plaque(rolled && d6(rolled), verdict)),
    sailor(victim, data, context, { is: { turned: true } }),
  ];
}

/** @type {CloseUp} */
const opening = (data, context) => [
  sailor("P", data, context),
  treasure(data, theMap()),
  h(
    "div.targets",
    {},
    data.parties
      .slice(0, -1)
      .map(({ who }) => sailor(who, data, context, { is: { turned: true } })),
  ),
];

/** @type {CloseUp} */
function ending(data, context) {
  /** @type {(picture: Element, points: number) => Element} */
  const source = (picture, points) => h("span", {}, picture, h("b", {}, `+${figures(points)}`));
  /** @param {Party} party */
  const finisher = ({ who, score, lives }) =>
    h(
      "div.contestant",
      { "data-key": who },
      score &&
        h(
          "div.reckoning",
          {},
          source(art.RELIC(), score.relics),
          source(thing("keystone"), score.keystones),
          source(art.GEM(), score.gems),
        ),
      sailor(
        who,
        data,
        context,
        { is: { sunk: lives === 0 } },
        data.cast.includes(who) && CROWN({ is: { crown: true } }),
      ),
    );
  return data.parties.map(finisher);
}

/** @param {Data} data */
const beastOf = ({ beast }) => (beast ? art.BEASTS[beast]() : art.RELIC());

/** @param {Data} data */
function newRelic(data) {
  const slots = partyOf(data, data.holder)?.relics.slice(-1)[0] ?? [];

  return data.beast ? h("span.idol", {}, beastOf(data), plaque(slots.map(slot))) : art.RELIC();
}

/** @type {Partial<Record<Moment, CloseUp>>} */
const CLOSE_UPS = {
  opening,
  roll: scramble,
  ranked: scramble,
  found_fake: finding(() => art.FAKE_MAP()),
  found_rations: finding(() => [art.RATIONS(), plaque(bolts(2))]),
  found_gem: finding(() => art.GEM()),
  aim: gunfight(() => plaque(thing("gadget"), h("i.arrow"), art.GUN())),
  trade: gunfight(() => plaque(bolts(3), h("i.arrow"), art.GEM(), art.GUN())),
  shot: gunfight(gunDice),
  dodging: gunfight(beastOf),
  dodged: gunfight((data) => [h("span.rays"), beastOf(data)]),
  wound: gunfight(() => art.BROKEN_HEART()),
  heal: finding((data) => [beastOf(data), plaque(art.HEART(), bolts(1))]),
  faking: fakeMap,
  faked: fakeMap,
  relic: finding(newRelic),
  sum: finding(newRelic),
  over: ending,
};
