// What the TV and phones say has happened, and why P does what he does.

import { listed, t } from "/static/kit.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Beast, Data, Party } from "./data.js" */
/** @typedef {Party["who"]} Who */

/** @type {(who: Who, context: Context) => string} */
export const named = (who, { player }) => (who === "P" ? who : player(who).name);

/** @type {(data: Data, who: Who | undefined) => Party | undefined} */
export const partyOf = ({ parties }, who) => parties.find((party) => party.who === who);

/** @param {Beast} beast */
export const beastName = (beast) =>
  ({ chameleon: t("Chameleon"), snake: t("Snake"), monkey: t("Monkey"), bird: t("Bird") })[beast];

/** @param {Beast} beast */
export const power = (beast) =>
  ({
    chameleon: t("Heals a hit, for a gem"),
    snake: t("Heals a hit"),
    monkey: t("Rerolls every white die"),
    bird: t("Cancels a shot"),
  })[beast];

/** @type {(data: Data, context: Context) => string} */
export const waitingFor = ({ waiting_for }, { player }) =>
  t("Waiting for {who}", { who: listed(waiting_for.map(player)) });

/**
 * The box's own sentence serves, unless it leaves out whom it is about.
 * @type {(data: Data, context: Context) => string}
 */
export function happening(data, context) {
  const [first] = data.cast;
  if (!data.river) return data.text;
  if (data.moment === "opening") return t("Keep the map from P");
  if (data.moment === "kayak") return choosing(data, context);
  if (first === undefined) return data.text;
  if (first === context.me?.seat) return data.text || t("Roll again?");
  const who = named(first, context);
  switch (data.moment) {
    case "roll":
      return t("Will {who} roll again?", { who });
    case "picking":
      return t("{who} may pick one thing", { who });
    case "faking":
      return t("Will {who} play a fake map?", { who });
    case "take_back":
      return t("{who} may take a kayak card back", { who });
    case "found_fake":
      return t("{who} found a fake map in the gadget", { who });
    case "found_rations":
      return t("{who} found rations in the gadget", { who });
    case "found_gem":
      return t("{who} gained a gem", { who });
  }
  return data.text;
}

/** @type {(data: Data, context: Context) => string} */
function choosing(data, context) {
  if (data.waiting_for.length > 1) return t("Choose where to paddle, in secret");
  return t("Where will {who} paddle?", { who: named(data.waiting_for[0], context) });
}

/**
 * The rule behind what has happened.
 * @param {Data} data
 */
export function reason(data) {
  if (data.guided && data.moment !== "kayak") return null; // the tip gives it
  const byP = data.cast[0] === "P";
  switch (data.moment) {
    case "opening":
      return data.river ? data.text : null;
    case "kayak":
      return t("P will start at one of the hats");
    case "card":
      return afterHisCard(data);
    case "chase":
      return t("He chases the map, and each area costs him 1 stamina");
    case "loot":
      return t("He empties both ends of his chase, unless a player is there");
    case "alone":
      return t("Whoever is alone in an area takes everything");
    case "scramble":
      return t("They have met, so they roll to see who picks first");
    case "roll":
    case "ranked":
      return data.his_dice
        ? t("P keeps his higher die, and wins ties")
        : t("The higher roll picks first");
    case "picking":
    case "picked":
      return byP || !data.river
        ? t("P takes all of one kind: the map, else gadgets, else keystones, else stamina")
        : t("Players pick one thing a turn");
    case "found_fake":
      return t("It can win the real map at the end of a round");
    case "found_rations":
      return t("Stamina pays for rerolls");
    case "found_gem":
      return t("Stamina with no room becomes a gem: 1 point");
    case "aim":
    case "trade":
      return data.holder === "P"
        ? t("He has the map, so he aims at everyone")
        : t("He aims at whoever has the map");
    case "shot":
      return data.hard
        ? t("He hits unless the white die beats the red one")
        : t("He hits only if the red die beats the white one");
    case "dodging":
    case "dodged":
      return t("A Bird cancels one shot");
    case "wound":
      return t("A hit gives P the map. The third puts a player out");
    case "heal":
      return t("Healing also gives 1 stamina");
    case "faking":
    case "faked":
      return data.cast[1] === "P"
        ? t("P is fooled by a 2, a 4 or a 6")
        : t("A fake map always fools a player");
    case "relic":
      return aboutTheRelic(data);
    case "take_back":
      return t("That is the reward for three rounds running with the map");
    case "over":
      return whyItEnded(data);
  }
  return null;
}

/** @param {Data} data */
const playersIn = ({ parties }) => parties.filter(({ lives }) => lives).length;

/** @param {Data} data */
function afterHisCard(data) {
  if (data.holder === "P") return t("He has the map, so he stays there");
  const area = partyOf(data, data.holder)?.place ?? 0;
  if (area === partyOf(data, "P")?.place) return t("The map is there too, so he need not chase");
  return t("But he wants the map, which is in area {area}", { area });
}

/** @param {Data} data */
function aboutTheRelic({ beast, holder }) {
  if (!beast) return null;
  if (holder === "P") return t("3 points, and 2 slots that any keystone fits");
  return t("3 points, 2 slots, and one use: {power}", { power: power(beast) });
}

/** @param {Data} data */
function whyItEnded(data) {
  if (!playersIn(data)) return t("Every player is out");
  return data.river ? t("A relic scores 3, a keystone in a slot 2, and a gem 1") : null;
}
