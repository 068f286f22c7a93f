// The TV's headline, which says what has just happened, and under it the evidence.

import { figures, headline, milliseconds, t } from "/static/kit.js";

import { inSeconds, named } from "./parts.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Asked, Board, Data, Reveal } from "./data.js" */
/** @typedef {[string, (string | false)?]} Lines */

const LONGEST_TITLE = 40;

/** @type {(data: Data, asked: Asked, board: Board, context: Context) => Element} */
export function news(data, asked, board, context) {
  const { reveal, answering, wrong } = board;
  if (reveal) return headline(...verdict(data, board, reveal, context));
  if (answering) return headline(...buzzed(answering, board, context));
  if (wrong) {
    const who = context.player(wrong).name;
    return headline(t("{who} was wrong", { who }), t("Everyone else may buzz"));
  }
  if (board.phase === "closing")
    return headline(board.answered < board.playing ? t("Time's up!") : t("All answers are in"));
  const isWeighted = asked.points !== 1 && !data.lives;
  const worth = asked.points ? t("Points ×{times}", { times: asked.points }) : t("Just for fun");
  const title = data.title.length > LONGEST_TITLE ? data.style_name : data.title;
  return headline(title, isWeighted && worth);
}

/** @type {(seat: number, board: Board, context: Context) => Lines} */
function buzzed(seat, { phase, tied, band_us, roll }, context) {
  const who = context.player(seat).name;
  if (phase === "owning") return [t("Was {who} right?", { who })];
  if (tied.size) {
    const within = { who: named(tied, context), time: milliseconds(band_us, 1) };
    return [
      t("A tie! {who} wins the draw", { who }),
      t("Within {time} ms of each other: {who}", within),
    ];
  }
  const [next] = roll
    .filter((chip) => chip.seat !== seat && chip.gap_us !== null)
    .sort((a, b) => Number(a.gap_us) - Number(b.gap_us));
  const ahead = next && {
    who: context.player(next.seat).name,
    time: milliseconds(Number(next.gap_us), 1),
  };
  return [t("{who} buzzed first", { who }), ahead && t("{time} ms ahead of {who}", ahead)];
}

/** @type {(data: Data, board: Board, reveal: Reveal, context: Context) => Lines} */
function verdict({ style }, { playing }, reveal, context) {
  const { best, best_us, replies } = reveal;
  if (reveal.struck) return [t("The host took that back")];
  if (style === "last-one-out") return livesLost(reveal, context);
  if (!best.size) return [t("Nobody got that one")];
  const [who, time] = [context.player(best.seats[0]).name, inSeconds(best_us)];
  if (style === "closest") {
    const miss = replies[0].miss ?? "";
    const closest = t("Closest: {who}", { who: named(best, context) });
    return [closest, miss === "0" ? t("Spot on!") : t("Off by {miss}", { miss: figures(miss) })];
  }
  if (best.size === 1) return [t("{who} got it right!", { who }), t("In {time} s", { time })];
  return [
    best.size === playing
      ? t("Everyone got it right!")
      : t("{count} of {all} got it right", { count: best.size, all: playing }),
    t("Quickest: {who}, in {time} s", { who, time }),
  ];
}

/** @type {(reveal: Reveal, context: Context) => Lines} */
function livesLost({ losers, slower_by_us, best }, context) {
  if (!losers.size) return [t("Nobody loses a life"), !best.size && t("Nobody got that one")];
  const who = named(losers, context);
  return [
    losers.size === 1 ? t("{who} loses a life", { who }) : t("{who} lose a life", { who }),
    slower_by_us !== null &&
      t("All were right. Slowest by {time} s", { time: inSeconds(slower_by_us) }),
  ];
}
