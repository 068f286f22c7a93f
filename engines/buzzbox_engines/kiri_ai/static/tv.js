// The TV: the cards above, the field in the middle, and what has happened below.

import { colourOf, fitted, h, headline, phrase, t } from "/static/kit.js";

import { TICK } from "./art.js";
import { playedCards } from "./cards.js";
import { field, figuresOf, notesOn, plate } from "./field.js";
import { announcement, commentary, namesOf, recap, roundName, task } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Fighter } from "./data.js" */
/** @import { Lines } from "./words.js" */

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  const { phase, fighters } = data;
  const names = namesOf(data, context);
  const deciding = phase === "choosing" || phase === "placing";
  const plates = fighters.map((fighter, side) =>
    plate(side, data, context, deciding && readiness(fighter)),
  );
  const cards = fighters.map((_, side) =>
    phase === "placing" ? h("div") : playedCards(side, data.classic ? [0] : [0, 1], data, context),
  );
  const notes = fighters.map((fighter, side) => {
    const all = phase === "placing" || phase === "over" ? [] : Object.values(notesOn(fighter));
    const style = colourOf(context.player(fighter.seat));
    return fitted("notes", h("div", {}, all), { "data-key": side, "data-side": side, style });
  });
  const lines = deciding ? whileDeciding(data, names) : commentary(data, names);
  return [
    h("div.landscape"),
    h("div.above", { dir: "ltr" }, plates[0], cards, plates[1]),
    field(figuresOf(data, context), data, context),
    ruler(data),
    h("div.below", { dir: "ltr" }, notes[0], headline(...lines), notes[1]),
  ];
}

/** @param {Fighter} fighter */
const readiness = ({ ready }) =>
  h(
    "p.readiness",
    { "data-key": ready, is: { ready } },
    ready && TICK(),
    phrase("span", ready ? t("Has chosen") : t("Choosing…")),
  );

/** @type {(data: Data, names: string[]) => Lines} */
function whileDeciding(data, names) {
  if (data.phase === "placing")
    return [t("Choose where to start"), t("A stance and a space, in secret")];

  const next = data.fighters.some(({ ready }) => ready)
    ? t("Waiting for {who}", { who: names[data.fighters.findIndex(({ ready }) => !ready)] })
    : `${roundName(data)} · ${task(data)}`;
  const news = announcement(data, names) || recap(data, names);
  return [news || t("{lives} hits win the duel", { lives: data.full_lives }), next];
}

/**
 * Measures the distance, on which every blow depends.
 * @param {Data} data
 */
function ruler({ fighters: [left, right], size, phase }) {
  const distance = right.place - left.place;
  const words = distance ? t("{distance} apart", { distance }) : t("Same space");
  return h(
    "div.ruler",
    { dir: "ltr", style: { "--size": size, "--from": left.place, "--length": distance } },
    phase !== "placing" && phase !== "over" && h("div.between", {}, phrase("p", words)),
  );
}
