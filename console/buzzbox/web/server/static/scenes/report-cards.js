// The end of a kiosk's quiz: a card for each visitor, with a star for each right answer.

import {
  anyoneOnKeys,
  badge,
  colourOf,
  CROWN,
  drawing,
  fitted,
  h,
  nameOf,
  phrase,
  t,
} from "../kit.js";
import { buttons, cursorList } from "./parts.js";
import { confetti } from "./results.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { ReportCard, ReportCards } from "./kiosk-data.js" */

export const showsTheMenu = true;

const MOST_LARGE_STARS = 6;
const STAR = drawing(
  "0 0 100 100",
  `<path class="inked" d="M50 6l13 29 32 3-24 22 7 32-28-17-28 17 7-32L5 38l32-3z"/>`,
);

/** @type {(data: ReportCards, context: Context) => Child} */
export function tv({ cards }, context) {
  const { menu } = context.screen;
  return [
    confetti(),
    h(
      "ul.report-row",
      { is: { alone: cards.length === 1, many: cards.length > 3 } },
      cards.map((each, at) => card(each, cards.length - at, context)),
    ),
    menu && anyoneOnKeys(context.players) ? fitted("entries", cursorList(menu)) : null,
  ];
}

/** @type {(data: ReportCards, context: Context) => Child} */
export function phone({ cards }, context) {
  const own = cards.find(({ seat }) => seat === context.me?.seat) ?? cards[0];
  const items = context.screen.menu?.items ?? [];
  return [h("ul.report-row", {}, card(own, 0, context)), buttons(items, { primary: items[0]?.id })];
}

/**
 * The cards arrive one by one, with the winner's last.
 * @type {(card: ReportCard, turn: number, context: Context) => Element}
 */
function card({ seat, marks, score, title, reason, has_won }, turn, { player }) {
  const right = marks.filter(Boolean).length;
  const label = t("{right} right, of {asked}", { right, asked: marks.length });
  const stars = marks.map((_, at) => STAR({ is: { won: at < right }, style: { "--at": at } }));
  return h(
    "li",
    { style: { ...colourOf(player(seat)), "--turn": turn } },
    h("div.portrait", {}, has_won && CROWN({ is: { crown: true } }), badge(player(seat))),
    fitted("earned", h("div", {}, phrase("h2", title), phrase("p", reason))),
    h(
      "div.stars",
      { role: "img", "aria-label": label, is: { many: marks.length > MOST_LARGE_STARS } },
      stars,
    ),
    h("p.whose", {}, nameOf(player(seat)), h("b", {}, score)),
  );
}
