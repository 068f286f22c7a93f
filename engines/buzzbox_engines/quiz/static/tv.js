// The studio, in three rows: the headline, the stage with its big sign, and the scoreboard.

import { badge, colourOf, fitted, h, headline, listed, nameOf, phrase, t } from "/static/kit.js";

import { BEAMS, BULBS, CROSS, LIVE_BUZZER, OWL, SLEEPING_BUZZER, TICK, TROPHY } from "./art.js";
import { stopwatch } from "./clock.js";
import { queue } from "./queue.js";
import { scoreboard } from "./scoreboard.js";
import { gap, inPoints, progressOf, sideName, teamColour, whatHappened } from "./words.js";

/** @import { Attributes, Child, Context } from "/static/kit.js" */
/** @import { Data, Floor, Score, Studio } from "./data.js" */

const MOST_WINNERS_NAMED = 2;

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  const { studio, phase } = data;
  if (!studio) return null;
  const { floor } = studio;
  const cue = phase === "armed" && !floor.passing_on;
  const lockouts = studio.lockouts.map((each) => ({ ...each, ...progressOf(each, context) }));
  const early = lockouts.filter(({ recent }) => recent).map(({ seat }) => seat);
  const locked = lockouts.filter((each) => each.locked).map(({ seat }) => seat);
  const live = phase === "armed" || phase === "answering";
  return h(
    "div.studio",
    { is: { cue } },
    h("div.set", {}, BEAMS()),
    h("div.billing", {}, questionCard(data, live), news(data, studio, context), targetCard(data)),
    h(
      "div.boards",
      {},
      floor.clock ? stopwatch(floor.clock) : quizmaster(data, studio, context),
      sign(data, studio, context),
      queue(floor, early, context) ??
        h("div.prop", {}, phase === "over" ? TROPHY() : live ? LIVE_BUZZER() : SLEEPING_BUZZER()),
    ),
    scoreboard(data, studio, locked, context),
  );
}

/** @type {(data: Data, studio: Studio, context: Context) => Element} */
function news(data, studio, context) {
  const { answering } = studio.floor;
  if (data.phase !== "marked" || !answering) return whatHappened(data, studio.floor, context);
  const score = scoreOf(answering, studio);
  const standing = { who: sideName(score, context), points: inPoints(score.points) };
  const toGo = data.target ? data.target - score.points : Infinity;
  return headline(
    t("{who} got it right!", { who: context.player(answering).name }),
    toGo <= 0
      ? t("That wins the quiz!")
      : toGo === 1
        ? t("{who}: one more to win", standing)
        : t("That makes {points} for {who}", standing),
  );
}

/** @type {(seat: number, studio: Studio) => Score} */
const scoreOf = (seat, { leaders, crowd }) =>
  [...leaders, ...crowd].filter(({ members }) => members.includes(seat))[0];

/** @type {(data: Data, live: boolean) => Element} */
function questionCard({ phase, question }, live) {
  if (phase === "over") return h("div");
  return fitted(
    "plaque",
    h(
      "div",
      {},
      phrase("b", t("Question {number}", { number: question })),
      phrase("p.state", live ? t("Buzzers on") : t("Buzzers off"), { is: { live } }),
    ),
  );
}

/** @param {Data} data */
const targetCard = ({ target }) =>
  fitted(
    "plaque",
    h(
      "div.target",
      {},
      TROPHY(),
      phrase("b", target ? t("First to {points}", { points: target }) : t("Most points wins")),
    ),
  );

/** @type {(data: Data, studio: Studio, context: Context) => Element} */
const quizmaster = (data, { floor, host }, { player }) =>
  h(
    "div.quizmaster",
    {},
    OWL[moodOf(data, floor)](),
    host && h("p.host", {}, phrase("span", t("Quizmaster")), nameOf(player(host))),
  );

/** @type {(data: Data, floor: Floor) => keyof OWL} */
function moodOf({ phase }, { wrong }) {
  if (phase === "marked" || phase === "over") return "cheering";
  if (phase === "void" || (phase === "armed" && wrong.length)) return "sorry";
  return phase === "asking" ? "asking" : "eager";
}

/**
 * The largest thing in the studio, which shows whatever matters most.
 * @type {(data: Data, studio: Studio, context: Context) => Element}
 */
function sign({ phase, question }, studio, context) {
  /** @type {(kind: string, content: Child, attributes?: Attributes) => Element} */
  const framed = (kind, content, attributes = {}) =>
    h(`div.sign.${kind}`, attributes, BULBS({ is: { bulbs: true } }), h("div.face", {}, content));
  /** @type {(words: string, under?: string) => Element} */
  const lettered = (words, under) =>
    fitted("words", h("div", {}, phrase("b", words), under && phrase("p", under)));

  const { answering, passing_on, wrong, gap_us } = studio.floor;
  const seat = passing_on ? wrong[wrong.length - 1] : answering;
  if (seat) {
    const { team } = scoreOf(seat, studio);
    const kind = passing_on ? "wrong" : phase === "marked" ? "right" : "answering";
    const verdict = { wrong: t("Wrong answer"), right: t("Correct!"), answering: null }[kind];
    const under = [
      verdict ? phrase("p", verdict) : gap_us > 0 && phrase("p", gap(gap_us)),
      team > 0 &&
        phrase("p.team-tag", context.team(team).name, { style: { "--side": teamColour(team) } }),
    ];
    const stamp = verdict && (passing_on ? CROSS : TICK)({ is: { stamp: true } });
    const player = context.player(seat);
    // They come up from their place in the queue, or else from their desk.
    const cameFrom = wrong.length ? `waiting ${seat}` : team ? `team ${team}` : `seat ${seat}`;
    const spotlit = h(
      "div.spotlit",
      { "data-key": seat },
      badge(player, { "data-move": `sign ${seat}`, "data-from": cameFrom }),
      stamp,
      fitted("name", h("div", {}, phrase("b", player.name), h("div.under", {}, under))),
    );
    return framed(kind, spotlit, { style: colourOf(player) });
  }
  if (phase === "armed") return framed("go", lettered(t("BUZZ!")));
  if (phase === "over") return framed("right", lettered(...winners(studio, context)));
  const title = t("Question {number}", { number: question });
  return framed("asking", lettered(title, t("Listen, and wait for green")));
}

/** @type {(studio: Studio, context: Context) => [string, string]} */
function winners({ leaders, crowd }, context) {
  const best = [...leaders, ...crowd].filter(({ place }) => place === 1);
  const points = t("Points: {points}", { points: inPoints(best[0].points) });
  if (best.length > MOST_WINNERS_NAMED) return [t("A shared win!"), points];
  const who = listed(best.map((each) => ({ ...context.player(0), name: sideName(each, context) })));
  return [best.length === 1 ? t("{who} wins!", { who }) : t("{who} win!", { who }), points];
}
