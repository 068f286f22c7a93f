// A phone as a seat. It shows what the box says, and never guesses at a verdict.

import { stayAwake } from "./browser.js";
import { $, fitted, h, on, patch, phrase } from "./dom.js";
import { timeOf } from "./event-time.js";
import { icon } from "./icons.js";
import { disc, nameOf } from "./players.js";
import { takeASeat } from "./seat-join.js";
import { Keys } from "./seat-keys.js";
import { Pad } from "./seat-pad.js";
import { choices, pickedId, view } from "./widgets.js";
import { t } from "./words.js";

/** @import { Menu, SeatPage } from "./protocol.js" */

const SETTLE_MS = 300; // a tap this soon after a menu took the keys' place was meant for a key

const send = takeASeat(show);
const keys = new Keys(send);
const pad = new Pad(send, () => show(latest));
const fit = fitted($("stage"), (width, height) => Math.min(width / 11, height / 5, 48));
/** @type {SeatPage} */
let latest;
/** @type {string[]} The items of a tile that has several, once it has been tapped. */
let opened = [];
let keysWentAt = -Infinity;

/** @param {SeatPage} message */
function show(message) {
  const { screen, game } = message;
  const before = latest?.screen;
  if (before?.keys.length && !before.menu && !screen.keys.length) keysWentAt = performance.now();
  latest = message;
  document.body.classList.toggle("inverted", screen.inverted);
  document.body.classList.toggle("lamp", screen.lamp);
  patch($("me"), disc(message, screen.lamp), h("span.who", { dir: "auto" }, nameOf(message)));
  patch($("game"), game);
  patch($("notice"), screen.notice ?? screen.hint);
  $("pause").hidden = !message.may_pause;
  patch($("badge"), screen.badge && icon(screen.badge));
  pad.show(screen);
  keys.show(screen, game, pad.replacesTheKeys);
  showMenu(screen.menu, before?.menu);
  patch($("stage"), view(screen.body, { menu: screen.menu, tappable: true, opened }));
  $("stage").hidden = Boolean(screen.menu) && !screen.body.length;
  $("play").classList.toggle("menu-alone", $("stage").hidden);
  fit();
}

/**
 * @param {Menu | null} menu
 * @param {Menu | null | undefined} before
 */
function showMenu(menu, before) {
  const hadFocus = $("menu").contains(document.activeElement);
  const some = menu?.items.filter((item) => opened.includes(item.id)) ?? [];
  if (!some.length) opened = [];
  $("menu").hidden = !menu;
  $("menu").classList.toggle("inline", Boolean(menu?.inline));
  patch(
    $("menu"),
    menu?.title && phrase("h2", menu.title),
    menu && choices(some.length ? some : menu.items),
    some.length > 0 &&
      // Translators: Leaves one card's moves, for the list of all moves.
      h("button.choice.all", {}, t("Show everything")),
  );
  if (menu?.title !== before?.title) $("menu").scrollTop = 0;
  if (hadFocus && document.activeElement === document.body)
    $("menu").querySelector("button")?.focus();
}

/** @param {string[]} ids */
function open(ids) {
  opened = ids;
  show(latest);
  $("menu").scrollTop = 0;
}

/**
 * @param {string} id
 * @param {Event} event
 */
function pick(id, event) {
  if (timeOf(event) - keysWentAt < SETTLE_MS) return;
  send({ type: "pick", id });
  if (opened.length) open([]);
}

on($("menu"), "click", "[data-pick]", (button, event) => pick(pickedId(button), event));
on($("menu"), "click", ".all", () => open([]));
on($("stage"), "click", "[data-ids]", (tile, event) => {
  const ids = JSON.parse(tile.dataset.ids ?? "");
  if (ids.length === 1) pick(ids[0], event);
  else open(tile.getAttribute("aria-expanded") === "true" ? [] : ids);
});
$("pause").addEventListener("click", () => {
  send({ type: "pause" });
  $("pause").blur(); // or the space bar would ask again, and not buzz
});
stayAwake();
