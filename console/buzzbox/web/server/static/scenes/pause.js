// A paused game, and the ways on from it.

import { anyoneOnKeys, fitted, h, HOURGLASS, phrase, t } from "../kit.js";
import { view } from "../widgets.js";
import { buttons, coverArt, cursorList } from "./parts.js";
import { ruleDeck, ruleSheet } from "./rule-cards.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Pause } from "./data.js" */

export const showsTheMenu = true;

/** @type {(data: Pause, context: Context) => string} */
function who({ by, host_has_gone }, { player }) {
  if (host_has_gone) return t("The quizmaster has gone");
  return by ? t("{who} paused the game", { who: player(by).name }) : t("The game is paused");
}

const takeOver = () => t("The host's page can take over.");

/** @type {(data: Pause, context: Context) => Child} */
export function tv(data, context) {
  const { menu } = context.screen;
  if (menu?.path.includes(data.rules)) return ruleDeck(data, context);
  const selected = menu?.items.find((item) => item.selected);
  const cursor =
    menu && (anyoneOnKeys(context.players) || selected !== menu.items[0] || menu.path.length);
  const onward = cursor
    ? cursorList(menu)
    : phrase(
        "p.pitch",
        data.host_has_gone ? takeOver() : t("Nothing is lost. Resume when you are ready."),
      );
  return h(
    "div.poster",
    {},
    selected?.preview.length ? fitted("preview", view(selected.preview)) : coverArt(data.cover),
    fitted("billing", h("div", {}, phrase("h2", who(data, context)), onward)),
  );
}

/** @type {(data: Pause, context: Context) => Child} */
export function phone(data, context) {
  const { items = [], path = [], title = null } = context.screen.menu ?? {};
  if (data.is_a_lesson && items.every(({ id }) => id === data.rules))
    return h("div.please-wait", {}, HOURGLASS(), phrase("h2", t("Please wait")));
  if (path.some((id) => id === data.rules)) return ruleSheet(data, context);
  return h(
    "div.scrolls",
    { "data-key": path.join() },
    h("div.about", {}, coverArt(data.cover)),
    phrase("h2", title ?? who(data, context)),
    buttons(items, {
      primary: path.length || items[0]?.id === data.rules ? "" : items[0]?.id,
    }),
  );
}
