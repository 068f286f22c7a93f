// What the TV and the host's phone say has just happened, and the wording that all pages share.

import { headline, listed, milliseconds, noVerdict, t } from "/static/kit.js";

export { emblem, inPoints, signed, teamColour } from "/static/kit.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Data, Floor, Lockout, News, Score } from "./data.js" */

const LONG_ENOUGH_TO_READ_MS = 1500;

/** @type {(score: Score, context: Context) => string} */
export const sideName = ({ team, members }, context) =>
  team ? context.team(team).name : context.player(members[0]).name;

/** @param {number} us */
const inMs = (us) => milliseconds(us, us < 1000 ? 3 : us < 1e6 ? 1 : 0);

/** @param {number} us */
export const gap = (us) =>
  us < 10e6 ? t("+{gap} ms", { gap: inMs(us) }) : t("+{gap} s", { gap: Math.floor(us / 1e6) });

/**
 * Whether an early press still locks its seat, and whether it is still being talked about.
 * @type {(lockout: Lockout, context: Context) => { locked: boolean, recent: boolean }}
 */
export function progressOf({ seat, until_us, for_ms }, { step }) {
  const done = step(`${seat} ${until_us}`, [for_ms, Math.max(LONG_ENOUGH_TO_READ_MS - for_ms, 0)]);
  return { locked: done < 1, recent: done < 2 };
}

/** @type {(data: Data, floor: Floor, context: Context) => Element} */
export function whatHappened({ phase, void_reason, question }, floor, context) {
  const { answering, news, wrong } = floor;
  if (void_reason) return noVerdict(void_reason);
  if (phase === "over") return headline(t("That was the last question"));
  const lastWrong = wrong.length > 0 && missed(wrong[wrong.length - 1], news, context);
  if (phase === "armed") {
    if (!lastWrong) return headline(t("Who knows the answer?"), t("The first to buzz answers"));
    return headline(lastWrong, !floor.passing_on && t("Everyone else may buzz"));
  }
  if (!answering) {
    if (news) return headline(...reported(news, context));
    const opening = question === 1 ? t("Welcome to the quiz!") : t("Here comes the next one");
    return headline(opening, t("The first to buzz answers"));
  }
  const who = context.player(answering).name;
  if (phase === "marked") return headline(t("{who} got it right!", { who }));
  if (floor.tied.length) {
    const tied = { who: listed(floor.tied.map(context.player)), time: inMs(floor.band_us) };
    return headline(
      t("A tie! {who} wins the draw", { who }),
      lastWrong || t("Within {time} ms of each other: {who}", tied),
    );
  }
  if (lastWrong) return headline(lastWrong, t("Now {who} answers", { who }));
  const [next] = floor.queue;
  return headline(
    t("{who} buzzed first", { who }),
    news?.what === "undone"
      ? t("The host took that back")
      : next && t("{time} ms ahead of {who}", aheadOf(next.seat, next.gap_us, context)),
  );
}

/** @type {(seat: number, us: number, context: Context) => Record<string, string>} */
const aheadOf = (seat, us, { player }) => ({ who: player(seat).name, time: inMs(us) });

/** @type {(seat: number, news: News | null, context: Context) => string} */
function missed(seat, news, { player }) {
  const who = player(seat).name;
  const late = news?.what === "out_of_time" && news.seat === seat;
  return late ? t("{who} ran out of time", { who }) : t("{who} was wrong", { who });
}

/**
 * The headline between questions, and the line under it.
 * @type {(news: News, context: Context) => [string, string?]}
 */
function reported(news, context) {
  const who = context.player(news.seat ?? 0).name;
  const next = t("Here comes the next one");
  switch (news.what) {
    case "right":
      return [t("{who} got it right!", { who }), next];
    case "wrong":
    case "out_of_time":
      return [t("Nobody got that one"), missed(news.seat ?? 0, news, context)];
    case "passed":
      return [t("Nobody got that one"), next];
    case "undone":
      return [t("The host took that back")];
    case "adjusted":
      return [
        news.change < 0 ? t("{who} loses a point", { who }) : t("{who} gets a point", { who }),
      ];
    case "changed_team":
      return [t("{who} changed teams", { who })];
  }
}
