// The TV: the class's rocket, who is at which seat, and the question that the table shares.

import {
  animal,
  anyoneOnKeys,
  badge,
  colourOf,
  CROWN,
  figures,
  fitted,
  h,
  headline,
  noVerdict,
  phrase,
  t,
  widthOf,
} from "/static/kit.js";

import { DOZING_FROG, HAND, TICK } from "./art.js";
import { meadow, rocket, shower } from "./goal.js";
import { choicesOnShow, picture, tally } from "./question.js";
import { correction, howToAnswer, lastWords, prompt } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Data, Goal, Ranked, Task, Team } from "./data.js" */

const MOST_NAMED_IN_A_STRIP = 8;
const MOST_IN_ONE_COLUMN = 10;
const LETTERS_AT_FULL_SIZE = 10;
const MOST_RANKED = 7;
const MOST_BADGES_IN_A_TEAM = 6;

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  const goal = /** @type {Goal} */ (data.goal); // only a tablet goes without
  const over = data.phase === "over";
  const beside = besideTheRocket(data, context);
  const locked = data.has_a_class && data.seated.some(({ name }) => name === null);
  return [
    meadow(goal, Boolean(beside)),
    over && shower(),
    beside ? h("div.lesson", {}, beside) : roundTheRocket(data, goal, context),
    rocket(goal, context, over),
    locked && phrase("p.locked", t("Names are hidden. Press Unlock, above, to show them.")),
  ];
}

/**
 * Whatever matters more than the rocket just now, if anything does.
 * @type {(data: Data, context: Context) => Child}
 */
function besideTheRocket(data, context) {
  const called = data.seated.filter((each) => each.called);
  if (data.task) return question(data, data.task, context);
  if (data.void_reason)
    return [noVerdict(data.void_reason), h("div.calling", {}, DOZING_FROG()), strip(data, context)];
  if (data.teams.length || data.ranking.length) return standings(data, context);
  if (called.length !== 1) return null;
  const player = context.player(called[0].seat);
  const how = player.kind === "keys" ? t("Press a key at your seat") : t("Tap your tablet");
  return [
    headline(t("Are you here?"), how),
    h("div.calling", {}, HAND(), tag(player.seat, data, context)),
    strip(data, context),
  ];
}

/**
 * A pupil's animal and name, and which seat they have. With no class, it is the seat's player.
 * @type {(seat: number, data: Data, context: Context, attributes?: Attributes) => Element}
 */
function tag(seat, { seated, phase }, context, attributes = {}) {
  const [player, pupil] = [context.player(seat), seated.find((each) => each.seat === seat)];
  const number = pupil?.badge ?? null;
  const name = number === null ? player.name : pupil?.name;
  return h(
    "div.tag",
    { "data-key": seat, style: colourOf(player), ...attributes },
    number === null ? badge(player) : animal(number),
    h("span.who", { dir: "auto", style: { "--scale": scaleFor(name ?? "") } }, name),
    number !== null &&
      (phase === "handover" || pupil?.called || player.kind === "keys") &&
      badge(player),
    phase === "handover" && pupil?.here && TICK({ "aria-label": t("here") }),
  );
}

/** @param {string} name A long one is made smaller, so that it is whole. */
const scaleFor = (name) => Math.max(Math.min(LETTERS_AT_FULL_SIZE / widthOf(name), 1), 0.6);

/**
 * The animals of the children who played, on both sides of the rocket.
 * @param {number[]} badges
 */
function whoPlayed(badges) {
  const half = Math.ceil(badges.length / 2);
  const style = { "--size": `${Math.min(12.5 / Math.ceil(Math.sqrt(half)), 5)}em` };
  const sides = [badges.slice(0, half), badges.slice(half)];
  return sides.map((side) => h("div.played", { style }, side.map(animal)));
}

/** @type {(data: Data, goal: Goal, context: Context) => Element[]} */
function roundTheRocket(data, goal, context) {
  if (data.phase === "over") return [news(data, goal, context), ...whoPlayed(data.played)];
  const { seated } = data;
  const half = Math.ceil(seated.length / 2);
  const is = {
    few: half <= 3,
    many: half > 6,
    crowd: half > MOST_IN_ONE_COLUMN,
    finding: data.phase === "handover",
  };
  const sides = [seated.slice(0, half), seated.slice(half)].map((side) =>
    side.map(({ seat, called }) => tag(seat, data, context, { is: { called } })),
  );
  return [news(data, goal, context), ...sides.map((tags) => h("div.wing", { is }, tags))];
}

/** @type {(data: Data, goal: Goal, context: Context) => Element} */
function news(data, { stars, needed }, { players }) {
  const toGo = stars < needed && t("Stars to go: {count}", { count: needed - stars });
  if (data.phase === "handover") {
    const how = anyoneOnKeys(players) ? t("Press a key at your seat") : t("Tap your tablet");
    return headline(t("Find your animal"), how);
  }
  if (data.phase === "over") return headline(lastWords(data), !toGo && t("Lift-off!"));
  if (data.phase === "result") {
    const next = data.to_come > 0 && t("Next group, get ready!");
    return headline(t("Well done, everyone!"), next);
  }
  if (toGo)
    return headline(
      stars ? t("Another star for the rocket!") : t("Fill the rocket with stars!"),
      toGo,
    );
  return headline(t("The rocket is full!"), t("Keep going for more stars"));
}

/** @type {(data: Data, context: Context) => Element} */
function strip(data, context) {
  const is = { bare: data.seated.length > MOST_NAMED_IN_A_STRIP };
  const tags = data.seated.map(({ seat, called }) =>
    tag(seat, data, context, { is: { called: called || seat === data.task?.whose } }),
  );
  return h("div.roster", { is }, tags);
}

/** @type {(data: Data, task: Task, context: Context) => Child} */
function question(data, task, context) {
  const { whose, mark, input_mode } = task;
  const onKeys = whose !== null && context.player(whose).kind === "keys";
  const oneKey = !mark && (input_mode === "taps" || input_mode === "lights");
  const answers =
    input_mode === "taps" && !mark
      ? tally(task.taps)
      : input_mode !== "buzz" && choicesOnShow(task, onKeys && !oneKey ? "ABC" : "");
  const hint = onKeys && task.repeat && t("Hold a button to hear it again");
  return [
    h(
      "div.asking",
      {},
      whose !== null && tag(whose, data, context, { is: { called: true } }),
      headline(prompt(data, task), oneKey ? howToAnswer(task) : hint || correction(task)),
    ),
    h("div.work", {}, picture(data, task, context.sound), answers),
    data.seated.length > 1 && strip(data, context),
  ];
}

/** @type {(data: Data, context: Context) => Child} */
function standings(data, context) {
  const { teams, ranking, phase } = data;
  return [
    headline(phase === "over" ? lastWords(data) : t("Well done, everyone!")),
    h(
      "div.tables",
      { is: { both: teams.length > 0 && ranking.length > 0 } },
      teams.length > 0 && fitted("sheet", teamBars(teams, context)),
      ranking.length > 0 && fitted("sheet", rankingTable(data, context)),
    ),
  ];
}

/** @type {(teams: Team[], context: Context) => Element} */
function teamBars(teams, { players }) {
  const best = Math.max(...teams.map(({ percent }) => percent));
  /** @param {Team} team */
  const one = ({ number, percent, seats }) =>
    h(
      "li",
      { style: { "--share": percent / 100 } },
      phrase("b", t("Team {team}", { team: number })),
      h(
        "span",
        {},
        players
          .filter(({ seat, playing }) => playing && seats.includes(seat))
          .slice(0, MOST_BADGES_IN_A_TEAM)
          .map((player) => badge(player)),
      ),
      percent === best && CROWN({ "aria-label": t("In the lead") }),
      phrase("p", t("{percent}% right", { percent })),
    );
  return h("ul.teams", {}, teams.map(one));
}

/**
 * The best few and the last, with the slowest time marked.
 * @type {(data: Data, context: Context) => Element}
 */
function rankingTable(data, context) {
  const { ranking } = data;
  const slowestUs = Math.max(...ranking.map(({ mean_us }) => mean_us));
  const shown = [...ranking.slice(0, -1).slice(0, MOST_RANKED - 1), ...ranking.slice(-1)];
  /** @param {Ranked} line */
  const one = ({ seat, place, misses, mean_us }) => [
    h("b", {}, place === 1 ? CROWN({ "aria-label": t("In the lead") }) : figures(place)),
    tag(seat, data, context),
    h("b", {}, figures(misses)),
    h("b", { is: { slowest: mean_us === slowestUs } }, figures((mean_us / 1e6).toFixed(1))),
  ];
  return h("div.ranking", {}, phrase("p", t("missed")), phrase("p", t("secs")), shown.map(one));
}
