// The phone of a seat that hosts: big buttons that keep their places, and a score sheet.

import { does, fitted, h, headline, nameTag, phrase, t, taps } from "/static/kit.js";

import { CROSS, LIVE_BUZZER, TICK } from "./art.js";
import { stopwatch } from "./clock.js";
import { inPoints, teamColour, whatHappened } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Controls, Data, Entry } from "./data.js" */
/** @typedef {"controls" | "scores" | "ending"} Page */

/** @type {(data: Data, controls: Controls, context: Context) => Child} */
export function host(data, controls, context) {
  /** @type {Page} */
  const page = context.local.page ?? "controls";
  if (page === "scores") return scoreSheet(controls, context);
  if (page === "ending") return ending(controls);
  const { arm, right, wrong, skip, undo, floor } = controls;
  return h(
    "div.controls",
    {},
    h("div.prompt", {}, prompt(data, controls, context), floor.clock && stopwatch(floor.clock)),
    button("arm", [LIVE_BUZZER(), phrase("p", t("Arm the buzzers"))], offering(arm)),
    button("right", [TICK(), phrase("p", t("Correct"))], offering(right)),
    button("wrong", [CROSS(), phrase("p", t("Wrong"))], offering(wrong)),
    button("skip", phrase("p", t("Skip it")), offering(skip)),
    button("undo", phrase("p", controls.undo_label), offering(undo)),
    button("more", phrase("p", t("More…")), controls.end ? taps("scores") : { disabled: true }),
  );
}

/** @param {string | null} action */
const offering = (action) => (action ? does(action) : { disabled: true });

/** @type {(name: string, content: Child, attributes: Attributes) => Element} */
const button = (name, content, attributes) =>
  h(`button.${name}.push`, attributes, fitted("label", h("div", {}, content)));

/** @type {(data: Data, controls: Controls, context: Context) => Element} */
function prompt(data, { floor }, context) {
  if (data.phase === "answering" && floor.answering) {
    const who = context.player(floor.answering).name;
    const behind = t("In the queue: {count}", { count: floor.queued });
    return headline(t("{who} is answering", { who }), floor.queued > 0 && behind);
  }
  if (data.phase === "asking" && floor.news?.what !== "undone") {
    const title = t("Question {number}", { number: data.question });
    return headline(title, t("Ask it aloud, then arm the buzzers"));
  }
  return whatHappened(data, floor, context);
}

/** @type {(controls: Controls, context: Context) => Element} */
function scoreSheet({ entries }, { player, team: teamOf }) {
  /** @param {Entry} entry */
  function line({ seat, points, team, add, deduct, change_team }) {
    const who = player(seat).name;
    /** @type {(sign: string, action: string, label: string) => Element} */
    const step = (sign, action, label) =>
      h("button.push", { ...does(action), "aria-label": label, "data-repeats": true }, sign);
    return h(
      "li",
      { "data-key": seat },
      nameTag(player(seat)),
      phrase("button.team.push", team ? teamOf(team).name : t("No team"), {
        ...does(change_team),
        "data-repeats": true,
        style: team ? { "--cap": teamColour(team) } : {},
      }),
      step("−", deduct, t("Take a point from {who}", { who })),
      h("b", { dir: "ltr" }, inPoints(points)),
      step("+", add, t("Give {who} a point", { who })),
    );
  }
  return h(
    "div.sheet",
    {},
    h("div.scrolls", {}, h("ul", {}, entries.map(line))),
    button("end", phrase("p", t("End the quiz")), taps("ending")),
    button("back", phrase("p", t("Back to the game")), taps("controls")),
  );
}

/** @param {Controls} controls */
const ending = ({ end }) =>
  h(
    "div.ending",
    {},
    headline(t("End the quiz now?"), t("Most points wins")),
    button("back", phrase("p", t("Back to the game")), taps("controls")),
    button("end", phrase("p", t("End the quiz")), offering(end)),
  );
