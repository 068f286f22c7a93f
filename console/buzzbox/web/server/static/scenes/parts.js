// What the scenes round the games share: a game's picture, and menus.

import { icon } from "../icons.js";
import { buzzer, h, phrase, picks, t } from "../kit.js";
import { allAlike, wording } from "../legend.js";
import { view } from "../widgets.js";

/** @import { Context, Player } from "../kit.js" */
/** @import { Item, Menu } from "../protocol.js" */
/** @import { Cover } from "./data.js" */

const MENU_LINES = 7;
const MOST_IN_A_ROW = 7;
const MOST_IN_A_ROLL = 44; // a class, and the box's own seats
const NAMED_OF_A_CROWD = 14;

/**
 * Lists the players. Of a crowd it gives the number, and the last to have taken a seat.
 * @type {(players: Player[], entry: (player: Player) => Element) => Element}
 */
export function rollOf(players, entry) {
  const is = { crowd: players.length > MOST_IN_A_ROW };
  if (players.length <= MOST_IN_A_ROLL) return h("ul", { is }, players.map(entry));
  const count = phrase("li.head-count", t("{count} players", { count: players.length }));
  return h("ul", { is }, count, players.slice(-NAMED_OF_A_CROWD).map(entry));
}

/** @param {Cover} cover */
export const coverArt = ({ id, icon: pixels }) =>
  h(
    "div.cover-art",
    {},
    pixels ? icon(pixels) : h("img", { src: `/static/games/${id}/cover.svg`, alt: "" }),
  );

/**
 * The open list on the TV, with the cursor of those who work it by keys.
 * @param {Menu} menu
 */
export function cursorList({ items }, withCursor = true) {
  const cursor = items.findIndex((item) => item.selected);
  const first = Math.max(Math.min(cursor - (MENU_LINES >> 1), items.length - MENU_LINES), 0);
  /** @param {Item} item */
  const line = ({ id, label, selected }) =>
    h(
      "li",
      { "data-key": id, "aria-current": withCursor && selected && "true" },
      phrase("bdi", label),
    );
  const is = { above: first > 0, below: first + MENU_LINES < items.length };
  return h("ul.cursor-list", { is }, items.slice(first, first + MENU_LINES).map(line));
}

/**
 * The open list on a phone.
 * @param {Item[]} items
 * @param {{ primary?: string }} options
 */
export function buttons(items, { primary }) {
  /** @param {Item} item */
  function button({ id, label, opens, preview }) {
    const is = { primary: id === primary && !preview.length, opens };
    const face = preview.length && !opens ? view(preview) : phrase("bdi", label);
    return h("button.choice", { ...picks(id), "data-key": id, is }, face);
  }
  return h("div.choices", {}, items.map(button));
}

/**
 * One buzzer for a screen whose keys all do the same, such as "press to play".
 * @param {Context} context
 */
export function soleKey({ screen }) {
  const keys = screen.keys.filter(({ key }) => key === "A");
  return keys.length > 0 && allAlike(screen) && buzzer(keys.map(wording).join(" · "), true);
}
