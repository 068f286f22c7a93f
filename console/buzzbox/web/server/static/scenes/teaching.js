// One rule card at a time, as a kiosk shows them.

import { fitted, h, phrase } from "../kit.js";
import { soleKey } from "./parts.js";
import { cardsOf } from "./rule-cards.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Teaching } from "./data.js" */

/** @type {(data: Teaching, context: Context) => Element} */
export function tv(data, context) {
  const cards = cardsOf(data, context);
  const { art, words } = cards[data.at] ?? cards[0];
  return h(
    "div.one-rule",
    { "data-key": data.at },
    h("div.rule-art", {}, art),
    fitted("rule-words", h("div", {}, phrase("h2", data.cover.title), phrase("p", words))),
    h(
      "div.dots",
      {},
      cards.map((_, at) => h("i", { is: { now: at === data.at } })),
    ),
  );
}

/** @type {(data: Teaching, context: Context) => Child} */
export const phone = (data, context) => [tv(data, context), soleKey(context)];
