// The right answer on the TV, with who said what.

import { badge, CROSS, figures, fitted, h, phrase, t, TICK, widthOf } from "/static/kit.js";

import { faces, lengthOf, quoted, tile } from "./parts.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Asked, Reply, Reveal } from "./data.js" */

const MASK = "• • • •";
const TEXTS_ACROSS = 4; // in two rows
const GUESSES_ACROSS = 5; // in one, to leave the number line its room
const LONGEST_SHOWN = 36; // in Latin letters
const PIN_WIDTH = 7; // of the 200 steps along the line
const MOST_STACKED = 3;

/** @type {(asked: Asked, reveal: Reveal, context: Context) => Element} */
export function revealed(asked, { replies, other_replies }, context) {
  if (asked.choices.length) return choices(asked, replies, context);
  if (!replies.length) return theAnswer(asked);
  const areGuesses = replies[0].along !== null;
  const room = areGuesses ? GUESSES_ACROSS : 2 * TEXTS_ACROSS;
  const shown = replies.length + other_replies > room ? replies.slice(0, room - 1) : replies;
  const more = other_replies + replies.length - shown.length;
  return h(
    "div.said",
    {},
    areGuesses ? numberLine(asked, replies, context) : theAnswer(asked),
    h(
      "ol.replies",
      {
        style: { "--across": Math.min(replies.length, areGuesses ? GUESSES_ACROSS : TEXTS_ACROSS) },
      },
      shown.map((each) => reply(each, each.miss === replies[0].miss, context)),
      more > 0 && phrase("li.more", t("and {count} more", { count: more })),
    ),
  );
}

/** @param {Asked} asked */
export const theAnswer = ({ answers }) =>
  h(
    "div.answer",
    {},
    TICK({ "aria-label": t("The answer") }),
    fitted("label", quoted("b", answers[0])),
  );

/** @type {(asked: Asked, replies: Reply[], context: Context) => Element} */
function choices({ choices: texts, answers }, replies, context) {
  const all = replies.reduce((sum, { by }) => sum + by.size, 0);
  const length = lengthOf(texts);
  return h(
    `ol.options.${length}`,
    {},
    texts.map((text, at) => {
      const [by, right] = [replies.find((each) => each.text === text)?.by, answers.includes(text)];
      const style = { "--share": `${by ? (100 * by.size) / all : 0}%` };
      return tile("li", at, text, { is: { right, spent: !right }, style }, [
        by && faces(by, length === "wordy" ? 2 : 4, context),
        right && TICK({ is: { stamp: true }, "aria-label": t("The answer") }),
      ]);
    }),
  );
}

/** @type {(reply: Reply, isNearest: boolean, context: Context) => Element} */
function reply({ text, right, hidden, by, miss }, isNearest, context) {
  const isAGuess = miss !== null;
  const off = miss === "0" ? t("Spot on!") : t("Off by {miss}", { miss: figures(miss ?? "") });
  return h(
    "li.reply",
    { "data-key": by.seats[0], is: { right: isAGuess ? isNearest : right } },
    fitted("label", quoted("b", hidden ? MASK : isAGuess ? figures(text) : shortened(text))),
    faces(by, isAGuess ? 2 : 4, context),
    isAGuess
      ? fitted("miss", phrase("p", off))
      : right
        ? TICK({ "aria-label": t("Correct") })
        : CROSS({ "aria-label": t("Wrong") }),
  );
}

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  while (widthOf(letters.join("")) > LONGEST_SHOWN) letters.splice(-2, 2, "…");
  return letters.join("");
}

/**
 * The answer is in the middle, and guesses that would cover each other are stacked.
 * @type {(asked: Asked, guesses: Reply[], context: Context) => Element}
 */
function numberLine({ answers }, guesses, { player }) {
  const pins = guesses.map(({ along, by }) => ({ along: along ?? 0, seat: by.seats[0] }));
  return h(
    "div.number-line",
    { dir: "ltr" },
    h("div.flag", {}, fitted("label", h("b", {}, figures(answers[0])))),
    pins.map(({ along, seat }, at) => {
      const under = pins.slice(0, at).filter((pin) => Math.abs(pin.along - along) < PIN_WIDTH);
      const style = { left: `${50 + along / 2}%`, "--level": under.length % MOST_STACKED };
      return badge(player(seat), { "data-key": seat, style });
    }),
  );
}
