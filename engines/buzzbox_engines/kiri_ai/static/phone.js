// The phone: a small field, the hand, and one button that confirms. Until it is pressed, the
// choice is a draft in `context.local`, of which the box knows nothing.

import { colourOf, does, figures, fitted, h, headline, phrase, t, taps } from "/static/kit.js";

import { LOCK } from "./art.js";
import {
  caption,
  isSpecial,
  kindOf,
  picture,
  playedCards,
  poseOf,
  smallField,
  stanceSign,
} from "./cards.js";
import { atRest, field, figuresOf, notesOn, plate } from "./field.js";
import { still } from "./samurai.js";
import {
  announcement,
  cardName,
  cardRule,
  commentary,
  isMove,
  lands,
  namesOf,
  recap,
  stanceName,
  task,
} from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Choice, Data, Deed, Held, Own, Start } from "./data.js" */
/** @import { Figure } from "./field.js" */
/** @import { Lines } from "./words.js" */

/**
 * @typedef {{ slot: number, steps: number }} Pick A card of the hand, and how it is to be played.
 * @typedef {{ moment: string, picks: Pick[], start?: string }} Draft
 * @typedef {{ both: Figure[], lines: Lines, hand: Element, button: Element, stance?: Deed["stance"] }} Parts
 */

const MOST_NOTES = 2; // more would hide the samurai

/**
 * A draft lasts for one round. An announcement ends it too, so that none is confirmed unread.
 * @type {(data: Data, context: Context) => Draft}
 */
function draftOf({ phase, round, fighters }, { local }) {
  const moment = [phase, round, ...fighters.map(({ announced }) => announced)].join();
  if (local.draft?.moment !== moment) local.draft = { moment, picks: [] };
  return local.draft;
}

/** @type {(value: Pick | string, data: Data, context: Context) => void} */
export function tapped(value, data, context) {
  const draft = draftOf(data, context);
  if (typeof value === "string") return void (draft.start = value);
  const { picks } = draft;
  const at = picks.findIndex(({ slot }) => slot === value.slot);
  if (at < 0) draft.picks = [...picks.slice(0, data.classic ? 0 : 1), value];
  else if (picks[at].steps === value.steps) picks.splice(at, 1);
  else picks[at] = value;
}

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  const { own, phase, fighters } = data;
  const deciding = own && (phase === "choosing" || phase === "placing");
  const {
    both,
    lines,
    hand,
    button,
    stance: planned,
  } = deciding
    ? (phase === "placing" ? placing : choosing)(own, data, context)
    : watching(data, context);
  const plates = fighters.map((fighter, side) => {
    const { stance, locked, spent, edge, first } = notesOn({
      ...fighter,
      stance: planned ?? fighter.stance,
    });
    const notes = side === own?.side ? [stance, edge, first] : [locked, spent, edge, first];
    const shown = phase === "choosing" ? notes.filter(Boolean).slice(0, MOST_NOTES) : [];
    return plate(side, data, context, h("div.notes", {}, shown));
  });
  return [
    h("div.arena", { dir: "ltr" }, h("div.landscape"), plates, field(both, data, context)),
    headline(...lines),
    hand,
    button,
  ];
}

/** @type {(words: string, action?: string | false, small?: string | false) => Element} */
const confirmButton = (words, action, small) =>
  h(
    "button.confirm.push",
    action ? { ...does(action), is: { primary: true } } : { disabled: true },
    fitted("label", h("span", {}, phrase("b", words), small && phrase("small", small))),
  );

/** @type {(own: Own, data: Data, context: Context) => Element} */
const waitingButton = ({ side }, data, context) =>
  confirmButton(t("Waiting for {who}", { who: namesOf(data, context)[1 - side] }));

/** @type {(data: Data, context: Context) => Parts} */
const watching = (data, context) => ({
  both: figuresOf(data, context),
  lines: commentary(data, namesOf(data, context)),
  hand: h(
    "div.showdown",
    { dir: "ltr" },
    data.fighters.map((_, side) => playedCards(side, [data.exchanges.length - 1], data, context)),
  ),
  button: h("div.confirm"),
});

/** @type {(own: Own, data: Data, context: Context) => Parts} */
function placing(own, data, context) {
  const { side, starts, hand } = own;
  const { ready } = data.fighters[side];
  const drafted = draftOf(data, context).start;
  const chosen = starts.find((start) => (ready ? start.chosen : start.action === drafted));
  const both = figuresOf(data, context);
  both[1 - side].lit = [];
  if (chosen) Object.assign(both[side], { place: chosen.place, pose: chosen.stance });
  /** @param {Start} start */
  const tile = ({ stance, space, place, action }) =>
    h(
      "button.tile.moving",
      {
        ...taps(action),

        "aria-pressed": String(action === chosen?.action),
        disabled: ready,
      },
      h("span.picture", { is: { mirrored: side } }, still(stance)),
      caption(t("{stance}, space {space}", { stance: stanceName(stance), space })),
      smallField({ end: place, reach: [] }, data, context),
      stanceSign(stance),
    );
  const special = { card: hand[hand.length - 1].card, steps: 0 };
  const inOrder = [...starts].sort((a, b) => b.stance.localeCompare(a.stance) || a.place - b.place);
  return {
    both,
    lines: [t("Your special: {card}", { card: cardName(special.card) }), cardRule(special)],
    hand: h("div.hand.starts", { dir: "ltr" }, inOrder.map(tile)),
    button: ready
      ? waitingButton(own, data, context)
      : confirmButton(chosen ? t("Start here") : t("Choose where to start"), chosen?.action),
  };
}

/** @type {(choice: Choice, pick?: Pick) => boolean} */
const matches = ({ slot, deed }, pick) => slot === pick?.slot && deed.steps === pick.steps;

/** @type {(own: Own, data: Data, context: Context) => Parts} */
function choosing(own, data, context) {
  const { side, openings, confirmed, hand } = own;
  const { ready } = data.fighters[side];
  const drafted = draftOf(data, context).picks;
  const picks = ready ? confirmed.map((deed) => pickOf(deed, hand, drafted)) : drafted;
  const opening = openings.find(({ first }) => matches(first, picks[0]));
  const second = opening?.seconds.find((choice) => matches(choice, picks[1]));
  const plan = ready ? confirmed : [opening?.first, second].flatMap((each) => each?.deed ?? []);
  const last = plan[plan.length - 1];

  // A card that could come second is shown from where the first would leave its samurai.
  const outlooks = [...(opening?.seconds ?? []), ...openings.map(({ first }) => first)];
  /** @param {Pick} pick */
  const deedOf = (pick) =>
    plan[picks.findIndex(({ slot, steps }) => slot === pick.slot && steps === pick.steps)] ??
    outlooks.find((choice) => matches(choice, pick))?.deed;

  const both = figuresOf(data, context);
  if (last) both[side] = rehearsing(last, both[side].place);
  const action = data.classic ? opening?.first.action : second?.action;
  return {
    both,
    stance: last?.stance,
    lines: advice(last, own, data, context),
    hand: handOf(picks, deedOf, own, data, context),
    button: ready ? waitingButton(own, data, context) : toConfirm(plan, action, data),
  };
}

/**
 * Finds a confirmed card in the hand. Of two equal cards, it is the one that was tapped.
 * @type {(deed: Deed, hand: readonly Held[], drafted: Pick[]) => Pick}
 */
const pickOf = ({ card, steps }, hand, drafted) => ({
  slot:
    drafted.find(({ slot }) => hand[slot].card === card)?.slot ??
    hand.findIndex((held) => held.card === card),
  steps,
});

/** @type {(deed: Deed, cameFrom: number) => Figure} */
function rehearsing(deed, cameFrom) {
  const pose = deed.blow === "wrong_stance" ? "fumble" : isMove(deed) ? atRest(deed) : poseOf(deed);
  return { place: deed.end, pose, lit: deed.reach, cameFrom };
}

/** @type {(deed: Deed | undefined, own: Own, data: Data, context: Context) => Lines} */
function advice(deed, { side }, data, context) {
  const names = namesOf(data, context);

  const called = announcement(data, names);
  if (!deed) return called ? [called, t("Choose your answer")] : [task(data), recap(data, names)];
  return [cardRule(deed), outlook(deed, data.fighters[1 - side].place)];
}

/** @type {(deed: Deed, other: number) => string | false} */
function outlook(deed, other) {
  const { blow, needs, steps, start, end, stance } = deed;
  if (blow === "wrong_stance" && needs)
    return t("It will miss: you need {stance}", { stance: stanceName(needs) });
  if (lands(deed)) return t("In reach, if your foe stays put");
  if (blow === "too_far") return t("Too far, unless your foe comes closer");
  if (blow === "too_close") return t("Too close, unless your foe backs off");
  if (steps && start === end) return t("No room to move that way");
  if (steps)
    return t("{distance} apart, if your foe stays put", { distance: Math.abs(other - end) });
  if (isMove(deed) && stance) return t("You will be in {stance}", { stance: stanceName(stance) });
  return isSpecial(deed.card) && t("Once a game");
}

/** @type {(plan: readonly Deed[], action: string | undefined, data: Data) => Element} */
function toConfirm(plan, action, { classic }) {
  if (!action) return confirmButton(plan.length ? t("Choose a second card") : t("Choose a card"));
  return confirmButton(t("Confirm"), action, price(plan[plan.length - 1], classic));
}

/** @type {(last: Deed, classic: boolean) => string | false} */
function price({ card, needs, stance }, classic) {
  if (classic) return isSpecial(card) && t("Once a game, and your foe is told");
  if (!isSpecial(card)) return t("Locked next round: {card}", { card: cardName(card) });
  return needs && stance
    ? t("Once a game. You end in {stance}", { stance: stanceName(stance) })
    : t("Once a game");
}

/**
 * @param {Pick[]} picks
 * @param {(pick: Pick) => Deed | undefined} deedOf
 * @param {Own} own
 * @param {Data} data
 * @param {Context} context
 */
function handOf(picks, deedOf, { hand, side }, data, context) {
  const { ready, seat, stance } = data.fighters[side];
  /** @type {(steps: readonly number[]) => number[]} As they lie on the field, left to right. */
  const across = (steps) => [...steps].sort((a, b) => (side ? b - a : a - b));

  /** @type {(pick: Pick, named: number | undefined) => Element} */
  function tile(pick, named) {
    const { card, locked, spent } = hand[pick.slot];
    const order = picks.findIndex(({ slot, steps }) => slot === pick.slot && steps === pick.steps);
    const deed = deedOf(pick);
    const play = { card, steps: named, stance: deed?.stance ?? stance };
    const useless = deed?.blow === "wrong_stance";
    return h(
      `button.tile.${kindOf(card)}`,
      {
        ...taps(pick),
        "data-key": `${pick.slot} ${card} ${named}`,
        "aria-pressed": String(order >= 0),
        disabled: ready || locked || spent,
        is: { barred: locked || spent, useless },
      },
      picture(play, side),
      caption(cardName(card, named)),
      deed && !locked && smallField(deed, data, context),
      deed?.needs && stanceSign(deed.needs),
      order >= 0 && !data.classic && h("b.order", {}, figures(order + 1)),
      locked && h("span.bar", {}, LOCK({ "aria-label": t("Locked card") })),
      spent && h("span.bar", {}, phrase("b", t("Spent"))),
    );
  }

  const style = colourOf(context.player(seat));
  if (!data.classic) {
    const tiles = hand.map((held, slot) =>
      across(held.steps).map((steps) => tile({ slot, steps }, steps)),
    );
    return h("div.hand.halves", { dir: "ltr", style }, tiles);
  }

  // One row of steps serves every move card, and wakes when one is tapped.
  const moving = hand[picks[0]?.slot]?.card === "move";
  /** @param {number} steps */
  const stepButton = (steps) =>
    h(
      "button.pace.push",
      {
        ...taps({ slot: picks[0]?.slot, steps }),
        "aria-pressed": String(moving && picks[0].steps === steps),
        disabled: ready || !moving,
      },
      h("i.chevrons", { "data-steps": side ? -steps : steps }),
      caption(cardName("move", steps)),
    );
  const tiles = hand.map((held, slot) =>
    tile(picks[0]?.slot === slot ? picks[0] : { slot, steps: held.steps[0] }, undefined),
  );
  const paces = h("div.paces", {}, across([-2, -1, 1, 2]).map(stepButton));
  return h("div.hand.five", { dir: "ltr", style }, tiles, paces);
}
