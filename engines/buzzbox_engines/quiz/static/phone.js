// A player's phone: one buzzer that never moves, with what it would do now, and their score.

import { badge, figures, fitted, h, headline, key, noVerdict, phrase, t } from "/static/kit.js";

import { CROSS, PADLOCK, RING_OF_BULBS, TICK, TROPHY } from "./art.js";
import { stopwatch } from "./clock.js";
import { gap, inPoints, progressOf, signed, teamColour } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Contestant, Data } from "./data.js" */

const MOST_MATES_SHOWN = 4;

/** @type {(data: Data, me: Contestant, context: Context) => Child} */
export function contestant(data, me, context) {
  const early = me.lockout && progressOf(me.lockout, context);
  const free = me.turn === "waiting" || me.turn === "live";
  const locked = Boolean(free && early?.locked);
  const live = me.turn === "live" && !locked;
  return h(
    `div.contestant.${me.turn}`,
    { is: { lit: live } },
    free && early?.recent ? tooEarly(live) : toThePlayer(data, me, context),
    h(
      "div.keys",
      {},
      RING_OF_BULBS({ is: { bulbs: true } }),
      // It always works: an early press is for the rules to punish, and a quick second try counts.
      key("A", locked ? [PADLOCK(), small(t("Locked out"))] : onTheBuzzer(data, me, context), {
        is: { buzzer: true, idle: !live },
        "data-repeats": true,
      }),
    ),
    standing(data, me, context),
  );
}

/** @param {string} words */
const small = (words) => phrase("small", words);

/** @param {number} place */
const ranked = (place) => [small(t("Ranking")), h("b.place", {}, figures(place))];

/** @param {boolean} live */
const tooEarly = (live) =>
  headline(t("Too early!"), live ? t("Now you may buzz") : t("That locks you out for a moment"));

/** @type {(data: Data, me: Contestant, context: Context) => Child} */
function onTheBuzzer({ phase }, { turn, buzz, clock, score }, { player }) {
  if (phase === "over")
    return score.place === 1 ? TROPHY({ "aria-label": t("You win!") }) : ranked(score.place);
  if (turn === "live") return phrase("bdi", t("BUZZ!"));
  if (turn === "pressed") return "…";
  if (turn === "answering") return clock ? stopwatch(clock) : phrase("bdi", t("Answer now!"));
  if (turn === "scored") return TICK({ "aria-label": t("Correct!") });
  if (turn === "out") return CROSS({ "aria-label": t("Wrong answer") });
  if (turn === "queued" && buzz)
    return [h("b.place", {}, figures(buzz.place)), small(gap(buzz.gap_us))];
  if (turn === "mate_buzzed" && buzz) return [badge(player(buzz.seat)), small(t("Pressed"))];
  return phrase("bdi", t("Not yet"));
}

/** @type {(data: Data, me: Contestant, context: Context) => Element} */
function toThePlayer({ phase, question, void_reason }, me, context) {
  const { turn, buzz, news, answering, score } = me;
  /** @param {number} seat */
  const named = (seat) => ({ who: context.player(seat).name });
  const mine = news?.seat === context.me?.seat;
  if (void_reason) return noVerdict(void_reason);
  if (phase === "over") return headline(t("That was the last question"));
  if (turn === "answering")
    return headline(
      t("Your answer!"),
      buzz?.tied ? t("A tie, and you won the draw") : t("Say it aloud"),
    );
  if (turn === "queued" && buzz) {
    const place = t("Place {place} in the queue", { place: buzz.place });
    if (buzz.tied) return headline(place, t("A tie: a draw settles it"));
    return headline(place, answering !== null && t("{who} is answering", named(answering)));
  }
  if (turn === "mate_buzzed") {
    const mate = named(buzz?.seat ?? answering ?? 0);
    return headline(t("{who} buzzed for your team", mate), t("A team has one answer"));
  }
  if (turn === "out") {
    const late = mine && news?.what === "out_of_time";
    const why = late ? t("Out of time") : score.team ? t("Your team was wrong") : t("Wrong answer");
    return headline(why, t("Wait for the next question"));
  }
  if (turn === "pressed") return headline(t("Pressed"), t("Watch the big screen"));
  if (answering && phase === "marked") {
    const scored = turn === "scored";
    const words = scored && mine ? t("Correct!") : t("{who} got it right!", named(answering));
    return headline(words, scored && score.team > 0 && t("A point for your team"));
  }
  if (answering) {
    const invitation = turn === "live" && t("Buzz to join the queue");
    return headline(t("{who} is answering", named(answering)), invitation);
  }
  const title = t("Question {number}", { number: question });
  return headline(title, turn === "live" ? t("Buzzers on") : t("Listen, and wait for green"));
}

/** @type {(data: Data, me: Contestant, context: Context) => Element} */
function standing({ target }, { score, news }, { player, team: teamOf }) {
  const { team, members, points, place } = score;
  const more = members.length - MOST_MATES_SHOWN;
  /** @type {(label: string, ...value: Child[]) => Element} */
  const cell = (label, ...value) =>
    fitted("cell", h("div", {}, small(label), h("p", { dir: "ltr" }, ...value)));
  return h(
    "div.standing",
    { is: { "in-a-team": team }, style: team ? { "--side": teamColour(team) } : {} },
    team > 0 &&
      cell(
        teamOf(team).name,
        members
          .slice(0, more > 0 ? MOST_MATES_SHOWN - 1 : undefined)
          .map((seat) => badge(player(seat))),
        more > 0 && h("small", {}, `+${figures(more + 1)}`),
      ),
    cell(
      t("Score"),
      h("b", {}, inPoints(points)),
      target > 0 && h("small", {}, `/${figures(target)}`),
      news?.change ? h("b.change", { is: { loss: news.change < 0 } }, signed(news.change)) : null,
    ),
    cell(t("Ranking"), h("b", {}, figures(place))),
  );
}
