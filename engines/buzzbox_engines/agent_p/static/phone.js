// The phone: a small river, a tray of choices, and under them a bar that never moves.

import { does, figures, fitted, h, headline, phrase, t, taps } from "/static/kit.js";

import * as art from "./art.js";
import { colour, d6, lives, points, portrait, scoreboard, stamina, thing } from "./pieces.js";
import { river } from "./river.js";
import { beastName, happening, named, partyOf, power, reason, waitingFor } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Area, Beast, Choice, Data, Kind, Thing } from "./data.js" */
/** @typedef {{ picture: Child, label: string, gain?: string, cost?: string }} Face */

const HEALERS = ["snake", "chameleon"];
const COMPANION_EXTRAS = [...HEALERS, "monkey", "end"];
/** The companion's answers that are only a number. */
export const NUMBERS = ["went", "rolled", "gadget", "stamina"];

/**
 * Names the question, so that what was tapped for one is not taken for the next.
 * @param {Data} data
 */
const questionOf = ({ river, moment, round, steps, choices }) =>
  river && moment === "kayak" ? `round ${round} ${choices.length}` : `step ${steps}`;

/** @type {(data: Data, context: Context) => { card?: number, open?: boolean }} */
const touched = (data, { local }) => (local.question === questionOf(data) ? local.touched : {});

/** @type {(change: object, data: Data, context: Context) => void} */
export function tapped(change, data, context) {
  context.local.touched = { ...touched(data, context), ...change };
  context.local.question = questionOf(data);
}

/** @type {(data: Data, context: Context) => Child} */
export function status(data, { me }) {
  const party = partyOf(data, me?.seat);
  if (!party) return null;
  return h(
    "span.agent-p",
    {},
    h(
      "span.vitals",
      {},
      party.score && points(party.score.total),
      party.stamina !== null && stamina(party.stamina),
      lives(party),
    ),
  );
}

/** @type {(data: Data, context: Context) => Child} */
export const phone = (data, context) =>
  data.river ? onTheRiver(data, context) : besideTheTable(data, context);

/** @type {(picture: Child, label: string, attributes: Attributes) => Element} */
const barButton = (picture, label, attributes) =>
  h("button.push", attributes, fitted("label", h("span", {}, picture, phrase("bdi", label))));

/** @type {(label: string, action: string | null | undefined) => Element} */
const mainButton = (label, action) =>
  barButton(null, label, {
    ...(action ? does(action) : { disabled: true }),
    is: { primary: true },
  });

// On the river

/** @type {(data: Data, context: Context) => Child} */
function onTheRiver(data, context) {
  const { card = data.own_card, open = false } = touched(data, context);
  const healers = data.choices.filter(({ name }) => HEALERS.includes(name));
  const asked = data.choices.length > 0 || data.own_card !== null;
  const withCards = asked && (data.moment === "kayak" || data.moment === "take_back");
  const picked = withCards ? data.areas.find(({ number }) => number === card) : undefined;
  const choices = withCards ? kayakCards(data, picked) : options(data.choices, data, context);
  return [
    riverHeadline(data, context, picked),
    river(data, context, picked?.number),
    h("div.tray", {}, asked && !open ? choices : bag(healers, data, context)),
    h(
      "div.bar",
      {},
      barButton(
        healers.length ? art.HEART() : art.STAR(),
        healers.length ? t("Heal") : t("Scores"),
        {
          ...taps({ open: !open }),
          "aria-pressed": String(open),
          disabled: !asked,
        },
      ),
      riverButton(data, picked, withCards),
    ),
  ];
}

/** @type {(data: Data, context: Context, picked: Area | undefined) => Element} */
function riverHeadline(data, context, picked) {
  const mine = data.choices.length > 0;
  if (data.own_card !== null)
    return headline(
      t("Your secret: area {area}", { area: data.own_card }),
      waitingFor(data, context),
    );
  if (data.moment === "kayak" && !mine)
    return headline(t("You are out"), waitingFor(data, context));
  if (data.moment === "kayak" && picked) {
    const things = picked.in_words ?? t("Nothing");
    const detail =
      data.holder === context.me?.seat
        ? t("No coming back here while you keep the map")
        : t("Alone there, you take everything");
    return headline(t("Area {area}: {things}", { area: picked.number, things }), detail);
  }
  if (data.moment === "kayak") return headline(data.text, t("Alone there, you take everything"));
  if (data.moment === "take_back" && mine)
    return headline(t("Take a kayak card back"), reason(data));
  return headline(happening(data, context), reason(data));
}

/**
 * A card is played in two taps, so that one meant for "Next" cannot play it.
 * @type {(data: Data, picked: Area | undefined, withCards: boolean) => Element}
 */
function riverButton(data, picked, withCards) {
  if (!data.choices.length) return mainButton(t("Next"), data.onward);
  if (!picked) return mainButton(withCards ? t("Choose a card") : t("Choose one"), null);
  const { number } = picked;
  const label =
    data.moment === "kayak"
      ? t("Paddle to {area}", { area: number })
      : t("Take back {card}", { card: number });
  return mainButton(label, playing(data, number)?.action);
}

/** @type {(data: Data, card: number) => Choice | undefined} */
const playing = ({ choices }, card) =>
  choices.find(({ name, value }) => value === card && !HEALERS.includes(name));

/** @type {(data: Data, picked: Area | undefined) => Child} */
function kayakCards(data, picked) {
  const advised = data.moment === "kayak";
  /** @param {Area} area */
  function card({ number, things, in_words, points: gain, meeting_percent: percent }) {
    const chance = percent === null ? "?" : t("{percent}%", { percent });
    const inHand = Boolean(playing(data, number)) || number === data.own_card;
    const spoken = t("Area {area}: {things}", { area: number, things: in_words ?? t("Nothing") });
    const hat = art.HAT({ "aria-label": t("Chance of meeting P") });
    const star = art.STAR({ "aria-label": t("Points: {points}", { points: gain }) });
    return h(
      "button.card.kayak-card",
      {
        ...taps({ card: number }),

        "aria-pressed": String(number === picked?.number),
        disabled: !playing(data, number),
        is: { secret: number === data.own_card },
      },
      h("b.number", {}, figures(number)),
      advised
        ? h(
            "span.cargo",
            { role: "img", "aria-label": spoken },
            things.map((name) => thing(name)),
          )
        : h("span.cargo", {}, art.KAYAK(), inHand && art.UNDO()),
      advised && inHand && gain > 0 && h("span.gain", {}, star, `+${figures(gain)}`),
      advised && inHand && h("span.risk", { is: { safe: percent === 0 } }, hat, chance),
    );
  }
  return h(
    "div.hand",
    {},
    h("div.cards", { dir: "ltr" }, data.areas.map(card)),
    advised && h("p.caption", {}, art.HAT(), phrase("bdi", t("Chance of meeting P"))),
  );
}

/** @type {(healers: Choice[], data: Data, context: Context) => Element} */
function bag(healers, data, context) {
  const mine = partyOf(data, context.me?.seat);
  const others = data.parties.filter((party) => party !== mine);
  const kept = [...new Set(mine?.powers)].filter((beast) => !healers.some((c) => c.name === beast));
  /** @param {Beast} beast */
  const explained = (beast) =>
    h("p.power", {}, art.BEASTS[beast](), phrase("bdi", `${beastName(beast)}: ${power(beast)}`));
  return h(
    "div.scrolls.bag",
    { tabindex: 0 },
    healers.map((choice) => option(choice, data, context)),
    mine && scoreboard(mine, data, context),
    others.map((party) => scoreboard(party, data, context)),
    kept.map(explained),
  );
}

// Beside a real copy

/** @type {(data: Data, context: Context) => Child} */
function besideTheTable(data, context) {
  const { open = false } = touched(data, context);
  const extras = data.choices.filter(({ name }) => COMPANION_EXTRAS.includes(name));
  const answers = data.choices.filter((choice) => !extras.includes(choice));
  const { text, to_move } = data;
  const why = reason(data);
  function tray() {
    if (open) return options(extras, data, context);
    if (answers.length) return options(answers, data, context);
    // The box keeps P's stamina, so it cannot be seen on the table.
    const him = data.parties[data.parties.length - 1];
    const errand = fitted("errand", phrase("p", to_move ?? t("Go on when you are ready")), {
      is: { idle: !to_move },
    });
    return h("div.brief", {}, scoreboard(him, data, context), data.onward && errand);
  }
  return [
    answers.length && to_move ? headline(to_move, text) : headline(text, why),
    river(data, context),
    h("div.tray", {}, tray()),
    h(
      "div.bar",
      {},
      barButton(art.UNDO(), t("Undo"), data.undo ? does(data.undo) : { disabled: true }),
      barButton(art.BAG(), t("More"), {
        ...taps({ open: !open }),
        "aria-pressed": String(open),
        disabled: !extras.length,
      }),
      mainButton(t("Next"), data.onward),
    ),
  ];
}

// Answers, in either mode

/** @type {(choices: Choice[], data: Data, context: Context) => Child} */
function options(choices, data, context) {
  const name = choices[0]?.name;
  const each = choices.map((choice) => option(choice, data, context));
  // One phone may answer for both players, so the kayaks are in the colour of whoever is meant.
  const style = name === "went" ? colour(data.cast[0], context) : {};
  if (NUMBERS.includes(name) || name === "left") return h(`div.pad.for-${name}`, { style }, each);
  return h("div.scrolls.options", { "data-key": data.steps }, each);
}

/** @type {(choice: Choice, data: Data, context: Context) => Element} */
function option(choice, data, context) {
  const { picture, label, gain, cost } = faceOf(choice, data, context);
  return h(
    "button.push.option",
    { ...does(choice.action), "data-key": choice.action },
    picture,
    fitted(
      "wording",
      h(
        "span",
        {},
        phrase("b", label),
        gain && phrase("span.gain", gain),
        cost && phrase("span.cost", cost),
      ),
    ),
  );
}

/** @type {(choice: Choice, data: Data, context: Context) => Face} */
function faceOf(choice, data, context) {
  const { name, value, needs } = choice;
  const owner = value === "P" ? value : Number(value);
  // Beside a real copy, either player may answer for the other, so an answer says whose it is.
  const who = !data.river && data.parties.length > 2 && owner;
  switch (name) {
    case "went":
      return { picture: art.KAYAK(), label: figures(value) };
    case "rolled":
      return { picture: d6(Number(value)), label: figures(value) };
    case "gadget":
    case "stamina":
      return { picture: thing(name, { is: { hollow: !value } }), label: figures(value) };
    case "left":
      return leftFace(/** @type {Kind | "nothing"} */ (value));
    case "pick":
      return pickFace(/** @type {Thing} */ (value), choice.points);
    case "seat":
      return { picture: portrait(owner, context), label: named(owner, context) };
    case "reroll":
      return {
        picture: art.D6[(needs ?? 6) - 1](),
        label: t("Roll again"),
        gain: needs
          ? t("{pips} or more takes the lead", { pips: needs })
          : t("A better turn to pick"),
        cost: t("Costs 1 stamina"),
      };
    case "stand":
      return {
        picture: art.D6[data.rolls[data.cast[0]] - 1](),
        label: t("Keep your roll"),
        gain: t("Costs nothing"),
      };
    case "fake":
      return {
        picture: art.FAKE_MAP(),
        label: who ? t("Yes, by {who}", { who: named(who, context) }) : t("Play a fake map"),
        gain: data.holder === "P" ? t("Wins the map half the time") : t("Wins the map"),
        cost: t("Spends the fake"),
      };
    case "no":
      return { picture: art.CROSS(), label: t("No"), ...refusal(data) };
    case "end":
      return { picture: art.STAR(), label: t("End the game") };
  }
  const beast = /** @type {Beast} */ (name);
  return {
    picture: art.BEASTS[beast](),
    label: who
      ? t("{who}'s {beast}", { who: named(who, context), beast: beastName(beast) })
      : beastName(beast),
    gain: power(beast),
    cost: t("One use only"),
  };
}

/** @param {Data} data */
function refusal({ moment }) {
  if (moment === "dodging") return { cost: t("Take the hit") };
  return moment === "faking" ? { gain: t("Keep it for later") } : {};
}

/** @type {(kind: Kind | "nothing") => Face} */
function leftFace(kind) {
  if (kind === "nothing") return { picture: art.CROSS(), label: t("Nothing") };
  const labels = {
    map: t("The map"),
    gadget: t("Gadgets"),
    keystone: t("Keystones"),
    stamina: t("Stamina"),
  };
  return { picture: thing(kind), label: labels[kind] };
}

/** @type {(name: Thing, scored: number) => Face} */
function pickFace(name, scored) {
  const picture = thing(name);
  if (name === "map")
    return { picture, label: t("The map"), gain: t("Wins a relic if you keep it") };
  if (name === "gadget")
    return { picture, label: t("Gadget"), gain: t("A fake map, or 2 stamina") };
  if (name === "stamina") {
    const gain = scored ? t("No room, so a gem: 1 point") : t("Pays for one reroll");
    return { picture, label: t("Stamina"), gain };
  }
  return scored
    ? { picture, label: t("Keystone"), gain: t("Fits a slot: 2 points") }
    : { picture, label: t("Keystone"), cost: t("No slot for it yet") };
}
