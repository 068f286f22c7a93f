// "New to it?": before a table's first go at a game, each player says whether to learn it.

import { does, figures, fitted, h, nameTag, phrase, t } from "../kit.js";
import { coverArt, rollOf } from "./parts.js";

/** @import { Child, Context, Player } from "../kit.js" */
/** @import { Question } from "./data.js" */

/** @param {number | null} seconds */
const clock = (seconds) => seconds !== null && h("p.seconds", { role: "timer" }, figures(seconds));

/** @type {(data: Question, context: Context) => Child} */
export function tv({ cover, seconds, answers }, { player }) {
  /** @param {Player} each */
  function entry(each) {
    const knows = answers.find(({ seat }) => seat === each.seat)?.knows ?? null;
    const answer = knows === null ? "…" : knows ? t("Knows it") : t("Learning");
    return h(
      "li.player",
      { "data-key": each.seat },
      nameTag(each, phrase("span.answer", answer, { is: { knows, learns: knows === false } })),
    );
  }
  const billing = h(
    "div",
    {},
    phrase("p.pitch", cover.title),
    phrase("h2", t("New to it?")),
    phrase("p.pitch", t("Learn it in a minute, with nothing at stake")),
    clock(seconds),
  );
  const asked = answers.map(({ seat }) => player(seat));
  return [
    h("div.poster", {}, coverArt(cover), fitted("billing", billing)),
    fitted("roll", rollOf(asked, entry)),
  ];
}

/** @type {(action: string, words: string, detail: string, primary?: boolean) => Element} */
const button = (action, words, detail, primary = false) =>
  h(
    "button.way",
    { ...does(action), is: { primary } },
    fitted("cap", h("div", {}, phrase("b", words), phrase("p", detail))),
  );

/** @type {(data: Question) => Child} */
export function phone({ cover, seconds, answers, own, learn, skip }) {
  const count = answers.filter(({ knows }) => knows !== null).length;
  const asking = h(
    "div",
    {},
    phrase("p.pitch", cover.title),
    phrase("h2", t("New to it?")),
    answers.length > 1 &&
      phrase("p", t("{count} of {all} answered", { count, all: answers.length })),
  );
  const said = own ? t("You know it") : t("You will learn it");
  return [
    h("div.asking", {}, coverArt(cover), fitted("question", asking), clock(seconds)),
    learn && skip
      ? h(
          "div.ways",
          {},
          button(learn, t("Teach me"), t("A minute of practice"), true),
          button(skip, t("I know it"), t("Skip the practice")),
        )
      : fitted(
          "answered",
          h("div", {}, phrase("h2", said), phrase("p", t("Waiting for the others"))),
          {
            role: "status",
          },
        ),
  ];
}

/** @type {(data: Question) => Child} */
export const host = ({ learn, skip }) =>
  learn &&
  skip &&
  h(
    "div.ways",
    {},
    button(learn, t("Teach everyone"), t("A minute of practice"), true),
    button(skip, t("We know it"), t("Skip the practice")),
  );
