// A player's phone: the question and a way to answer it, and then how that went.

import {
  buzzer,
  CROSS,
  does,
  figures,
  fitted,
  h,
  headline,
  hearts,
  inPoints,
  phrase,
  signed,
  t,
  TICK,
} from "/static/kit.js";

import { CARDS, HEART, HOURGLASS, PADLOCK, SPEECH, STYLE_ART, TARGET } from "./art.js";
import { entry } from "./entry.js";
import { aim, inSeconds, lengthOf, progress, quoted, soFar, tile } from "./parts.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Asked, Clock, Contestant, Data, Pupil, Result } from "./data.js" */

const LONGEST_FITTED = 110; // in Latin letters. A longer question scrolls
const TOLD_EVERY_S = 5; // the time, until the last so many seconds

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  const { asked, contestant: me } = data;
  if (!me) return notice("watching", CARDS(), t("Watch the big screen"));
  if (me.turn === "naming") return names(me.names);
  if (me.turn === "out") {
    const title = data.lives && !me.points ? t("You are out of lives") : t("Watch the big screen");
    return notice(
      "out",
      data.lives ? HEART() : CARDS(),
      title,
      me.result && standing(data, me.result, context),
    );
  }
  if (me.pupil?.move) return named(me.pupil.name, me.pupil.move);
  if (!asked)
    return notice("waiting", STYLE_ART[data.style](), data.style_name, words(aim(data.style)));
  if (me.result) return marked(data, asked, me, me.result, context);
  switch (me.turn) {
    case "buzzing":
      return buzzing(data, me);
    case "locked_in":
      return notice("locked", PADLOCK(), t("Locked in"), answerAsGiven(asked, me.said ?? ""));
    case "too_late":
      return notice("late", HOURGLASS(), t("Time's up!"));
    case "reading":
      return asking(data, asked, "reading", getReady(asked));
    case "speaking":
      return asking(data, asked, "spoken", speaking(me.show));
    case "owning":
      return asking(data, asked, "spoken", me.marks && owning(asked, me.marks));
    default:
      return asking(data, asked, asked.kind, entry(data, asked, me.answers, context));
  }
}

/**
 * On a shared screen, a player's own corner never shows what they chose.
 * @type {(data: Data, context: Context) => Child}
 */
export function pad(data, context) {
  const { asked, contestant: me } = data;
  /** @type {(art: Element, title: string) => Element} */
  const sign = (art, title) => h("div.sign", { "data-key": title }, art, words(title));
  if (me?.result) {
    const [, art, title] = verdict(data, me.result);
    return sign(art, title);
  }
  if (me?.turn === "locked_in") return sign(PADLOCK(), t("Locked in"));
  if (me?.turn === "too_late") return sign(HOURGLASS(), t("Time's up!"));
  if (asked && me?.turn === "answering") return entry(data, asked, me.answers, context);
  return sign(HOURGLASS(), t("Get ready…"));
}

/** @param {string} text */
const words = (text) => fitted("remark", phrase("p", text));

/** @type {(art: Element, text: string) => Element} */
const advice = (art, text) => h("div.advice", {}, art, words(text));

/**
 * Pictures and clips stay on the TV, or a crowd's answers would queue behind their downloads.
 * @param {Asked} asked
 */
const getReady = ({ media }) =>
  advice(HOURGLASS(), media ? t("Watch the big screen") : t("Get ready…"));

/** @type {(kind: string, art: Element, title: string, ...more: Child[]) => Element} */
const notice = (kind, art, title, ...more) =>
  h(
    `div.notice.${kind}`,
    { "data-key": kind },
    art,
    headline(title),
    h("div.details", {}, ...more),
  );

/** @type {(data: Data, asked: Asked, kind: string, way: Child) => Element} */
function asking(data, asked, kind, way) {
  const text = quoted("h2", soFar(asked));
  const crowded = asked.choices.length > 4 || lengthOf(asked.choices) === "wordy";
  return h(
    `div.asking.by-${kind}`,
    { "data-key": data.number, is: { crowded } },
    fuse(data.clock),
    h(
      "div.question",
      {},
      asked.width > LONGEST_FITTED
        ? h("div.scrolls", { tabindex: 0 }, text)
        : fitted("words", text),
    ),
    way,
  );
}

/**
 * A phone is seldom told the time, so this burns down by itself until it will next be told.
 * @param {Clock | null} clock
 */
function fuse(clock) {
  if (!clock) return h("div.fuse");
  const { left, of } = clock;
  const urgent = left <= TOLD_EVERY_S;
  const seconds = urgent ? 1 : left % TOLD_EVERY_S || TOLD_EVERY_S;
  const style = { "--from": left / of, "--to": (left - seconds) / of, "--for": `${seconds}s` };
  return h(
    "div.fuse",
    {
      role: "timer",
      "aria-label": t("Seconds left: {seconds}", { seconds: left }),
      is: { urgent },
    },
    h("div", { "data-key": left, style }),
  );
}

/** @type {(data: Data, me: Contestant) => Element} */
function buzzing(data, { answering, may_buzz, said }) {
  const live = may_buzz && !answering;
  const lines =
    said !== null
      ? headline(t("Wrong answer"), t("Wait for the next question"))
      : answering
        ? headline(t("{who} is answering", { who: answering }))
        : headline(progress(data), t("Watch the big screen"));
  return h("div.buzzing", {}, lines, h("div.keys", {}, buzzer(live ? t("BUZZ!") : "…", live)));
}

/** @param {string | null} show */
const speaking = (show) =>
  h(
    "div.speaking",
    {},
    advice(SPEECH(), t("Say it aloud")),
    show
      ? phrase("button.push.primary", t("Show the answer"), does(show))
      : words(t("The host will mark it")),
  );

/** @type {(asked: Asked, marks: [string, string]) => Element} */
const owning = ({ answers }, [right, wrong]) =>
  h(
    "div.owning",
    {},
    fitted("given", h("div", {}, phrase("small", t("The answer")), quoted("b", answers[0]))),
    h("button.push.yes", does(right), TICK(), phrase("span", t("I was right"))),
    h("button.push.no", does(wrong), CROSS(), phrase("span", t("I was wrong"))),
  );

/** @type {(asked: Asked, text: string) => Element} */
function answerAsGiven({ choices }, text) {
  const at = choices.indexOf(text);
  return at < 0
    ? fitted("given", quoted("b", text))
    : h(`div.options.${lengthOf([text])}`, {}, tile("div", at, text));
}

/** @type {(data: Data, asked: Asked, me: Contestant, result: Result, context: Context) => Element} */
function marked(data, asked, me, result, context) {
  const { gain, took_us } = result;
  const [kind, art, title] = verdict(data, result);
  const change = data.lives
    ? hearts(me.points, Math.max(me.points, data.lives), -gain)
    : gain !== 0 && h("b", { dir: "ltr" }, signed(gain));
  const time =
    took_us !== null &&
    data.style !== "closest" &&
    phrase("span", t("In {time} s", { time: inSeconds(took_us) }));
  const answer = h("div", {}, phrase("small", t("The answer")), quoted("b", asked.answers[0]));
  return notice(
    kind,
    art,
    title,
    (change || time) && h("p.earned", {}, change, time),
    !result.right && fitted("given", answer),
    standing(data, result, context),
  );
}

/** @type {(data: Data, result: Result) => [string, Element, string]} */
function verdict({ style }, { right, took_us, gain, struck }) {
  if (struck) return ["neither", CARDS(), t("The host took that back")];
  if (took_us === null)
    return style === "buzz"
      ? ["neither", CARDS(), t("You did not answer")]
      : ["wrong", HOURGLASS(), t("Out of time")];
  if (style === "closest")
    return gain
      ? ["right", TARGET(), right ? t("Spot on!") : t("Close!")]
      : ["neither", TARGET(), t("Not close enough")];
  if (right && gain < 0) return ["wrong", HEART(), t("Right, but the slowest")];
  return right ? ["right", TICK(), t("Correct!")] : ["wrong", CROSS(), t("Wrong answer")];
}

/** @type {(data: Data, result: Result, context: Context) => Element} */
function standing({ lives }, { team, score, place, sides }, context) {
  /** @type {(label: string, value: string) => Element} */
  const cell = (label, value) =>
    fitted("cell", h("div", {}, phrase("small", label), h("b", { dir: "ltr" }, value)));
  return h(
    "div.standing",
    {},
    cell(team ? context.team(team).name : lives ? t("Lives") : t("Score"), inPoints(score)),
    sides > 1 && cell(t("Ranking"), figures(`${place} / ${sides}`)),
  );
}

/** @param {Pupil[]} pupils */
const names = (pupils) =>
  h(
    "div.scrolls",
    {},
    phrase("h2", t("Tap your name")),
    h(
      "div.names",
      {},
      pupils.map(({ name, move }) =>
        phrase("button.push", name ?? "", { ...does(move ?? ""), "data-key": move }),
      ),
    ),
  );

/** @type {(name: string | null, notMe: string) => Element} */
const named = (name, notMe) =>
  notice(
    "named",
    TICK(),
    name ?? "",
    words(t("Waiting for the others")),
    phrase("button.push", t("Not me"), does(notMe)),
  );
