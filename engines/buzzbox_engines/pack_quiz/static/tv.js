// The TV: a title, the standings, or a question between its headline and the roll of players.

import { badge, colourOf, CROSS, figures, fitted, h, nameTag, phrase, t } from "/static/kit.js";

import { BUZZER, HOURGLASS, LOUDSPEAKER, PENCIL, PHONE, SPEECH, STYLE_ART, TARGET } from "./art.js";
import { news } from "./news.js";
import { aim, lengthOf, progress, quoted, soFar, tile, withPupils } from "./parts.js";
import { revealed, theAnswer } from "./reveal.js";
import { roll, standings } from "./scores.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Asked, Board, Clock, Data } from "./data.js" */

const CLIP = /\.(mp3|m4a|ogg|wav)$/;
const LAST_SECONDS = 5;
const MOST_PUPILS_SHOWN = 40;
const LONG_QUESTION = 200; // in Latin letters, as is `Asked.width`
const CARD_EMS2 = { alone: 440, beside: 265 }; // the room for a question that is being read out
const LETTER_EMS2 = 0.78; // with its share of the ragged edge
const LARGEST_EMS = { compact: 2.8, roomy: 3.4 };

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, plain) {
  const { board, asked } = data;
  if (!board) return null;
  const context = withPupils(plain, (seat) => board.pupils[seat]);
  if (board.phase === "naming") return register(board, context);
  if (board.rows.length) return standings(data, board, context);
  if (!asked) return opening(data, board);
  const lower = answersOf(asked, board, context);
  const wordy = asked.width > LONG_QUESTION || lengthOf(asked.choices) === "wordy";
  return h(
    "div.show",
    { "data-key": data.number },
    h("div.billing", {}, counter(data), news(data, asked, board, context), dial(data.clock)),
    h(
      "div.floor",
      {
        is: {
          illustrated: asked.media,
          wordy,
          roomy: !lower,
          listing: board.reveal?.replies.length && !asked.choices.length,
        },
      },
      asked.media && media(asked, board, context),
      question(data, asked, Boolean(lower)),
      lower ?? prompt(data, asked, board, context),
    ),
    roll(data, board, context),
  );
}

/** @type {(data: Data, board: Board) => Element} */
function opening({ number, length, title, style, style_name }, { pack, left_out }) {
  const isFirst = number === 1;
  const over = isFirst ? title !== pack && pack : t("Next round");
  return h(
    "div.opening",
    { "data-key": number },
    STYLE_ART[style](),
    fitted("banner", h("div", {}, over && quoted("p", over), quoted("h2", title))),
    fitted("aim", phrase("p", aim(style))),
    h(
      "ul.facts",
      {},
      phrase("li", style_name),
      phrase("li", t("Questions: {count}", { count: length - number + 1 })),
      isFirst &&
        left_out > 0 &&
        phrase(
          "li.left-out",
          t("Left out, as they cannot be asked here: {count}", { count: left_out }),
        ),
    ),
  );
}

/** @type {(board: Board, context: Context) => Element} */
function register({ pack, pupils, unseated }, { player }) {
  const seats = Object.keys(pupils).map(Number);
  const count = { count: seats.length, all: seats.length + unseated };
  /** @param {number} seat */
  const entry = (seat) => h("li", { "data-key": seat }, nameTag(player(seat)));
  return h(
    "div.register",
    {},
    fitted("banner", h("div", {}, quoted("p", pack), phrase("h2", t("Tap your name")))),
    seats.length
      ? fitted("pupils", h("ul", {}, seats.slice(-MOST_PUPILS_SHOWN).map(entry)))
      : PHONE(),
    h("ul.facts", {}, phrase("li", t("Here: {count} of {all}", count))),
  );
}

/** @param {Data} data */
const counter = (data) =>
  h(
    "div.counter",
    { style: { "--done": `${(100 * data.number) / data.length}%` } },
    fitted("count", phrase("b", progress(data))),
  );

/** @param {Clock | null} clock */
const dial = (clock) =>
  clock &&
  h(
    "div.dial",
    {
      role: "timer",
      "aria-label": t("Seconds left: {seconds}", { seconds: clock.left }),
      is: { urgent: clock.left <= LAST_SECONDS, long: clock.left > 99 },
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      h("circle", { cx: 50, cy: 50, r: 44 }),
      h("path", {
        d: "M50 6a44 44 0 1 0 .01 0",
        pathLength: 100,
        style: { "stroke-dashoffset": 100 - (100 * clock.left) / clock.of },
      }),
    ),
    h("b", { "data-key": clock.left }, figures(clock.left)),
  );

/**
 * Words that come one by one start in the corner, at the size that all of them will need.
 * @type {(data: Data, asked: Asked, isCompact: boolean) => Element}
 */
function question({ style }, asked, isCompact) {
  const unfolds = style === "buzz" && !isCompact;
  const room = asked.media ? CARD_EMS2.beside : CARD_EMS2.alone;
  const largest = isCompact || asked.media ? LARGEST_EMS.compact : LARGEST_EMS.roomy;
  const ems = Math.min(Math.sqrt(room / (LETTER_EMS2 * asked.width)), largest);
  return h(
    "div.question",
    { is: { unfolds } },
    fitted("words", quoted("h2", unfolds ? asked.text : soFar(asked)), {
      style: { "font-size": `${unfolds ? ems : largest}em` },
    }),
  );
}

/**
 * A clip plays for as long as its element is on the page, so a buzz or a pause stops it.
 * @type {(asked: Asked, board: Board, context: Context) => Element}
 */
function media({ media: name }, { phase }, { sound }) {
  const src = `/media/${encodeURIComponent(name)}`;
  if (!CLIP.test(name))
    return h("div.picture", {}, h("img", { src, alt: t("The question's picture") }));
  const isDue = phase === "reading" || phase === "open";
  return h(
    "div.clip",
    { is: { playing: sound && isDue } },
    LOUDSPEAKER(),
    phrase("p", sound === false ? t("Turn the sound on to hear this") : t("Listen")),
    sound && isDue && h("audio", { src, autoplay: true }),
  );
}

/** @type {(asked: Asked, board: Board, context: Context) => Element | null} */
function answersOf(asked, { reveal }, context) {
  if (reveal) return revealed(asked, reveal, context);
  if (asked.answers.length) return theAnswer(asked);
  if (!asked.choices.length) return null;
  return h(
    `ol.options.${lengthOf(asked.choices)}`,
    {},
    asked.choices.map((text, at) => {
      const tried = asked.tried.includes(at);
      const cross = tried && CROSS({ is: { stamp: true }, "aria-label": t("Wrong answer") });
      return tile("li", at, text, { is: { spent: tried } }, cross);
    }),
  );
}

/**
 * What to do, while there are no choices to show.
 * @type {(data: Data, asked: Asked, board: Board, context: Context) => Element}
 */
function prompt({ style }, { kind }, { phase, answering }, context) {
  /** @type {(art: Element, words: string) => Element} */
  const saying = (art, words) =>
    h("div.prompt", { "data-key": words }, art, fitted("advice", phrase("p", words)));
  if (answering) {
    const player = context.player(answering);
    return h(
      "div.spotlight",
      { style: colourOf(player) },
      badge(player),
      fitted("advice", h("div", {}, phrase("b", player.name), phrase("p", t("Say it aloud")))),
      SPEECH(),
    );
  }
  if (style === "buzz") return saying(BUZZER(), t("Buzz when you know it"));
  if (phase === "reading") return saying(HOURGLASS(), t("Get ready…"));
  if (kind === "number") return saying(TARGET(), t("Enter a number"));
  return saying(PENCIL(), t("Type your answer"));
}
