// Draws a view's widgets. See widgets.py in the engines for what each widget means.

import { h, phrase } from "./dom.js";
import { icon } from "./icons.js";
import { badge, nameOf } from "./players.js";
import { figures, isolated, widthOf } from "./words.js";

/** @import * as Protocol from "./protocol.js" */

/**
 * @typedef {object} Context
 * @property {Protocol.Menu | null} [menu] Tiles that stand for its items show its cursor.
 * @property {Protocol.Player[]} [players] A seat's tile is drawn as its player, or not at all.
 */

/**
 * @param {Protocol.Widget[]} widgets
 * @param {Context} context
 */
export function view(widgets, context = {}) {
  const alone = widgets.length === 1;
  return h(
    "div.view",
    { is: { alone, "with-track": hasTrack(widgets) } },
    widgets.map((each) => widget(each, context)),
  );
}

/** @type {(widgets: Protocol.Widget[]) => boolean} */
const hasTrack = (widgets) =>
  widgets.some((each) => each.kind === "track" || ("widgets" in each && hasTrack(each.widgets)));

/** @type {(shown: Protocol.Face, pixel?: number) => Element} */
const face = (shown, pixel) =>
  typeof shown === "string" ? phrase("bdi", shown) : icon(shown, pixel);

/** @type {(each: Protocol.Widget, context: Context) => Element} */
function widget(each, context) {
  switch (each.kind) {
    case "text":
      return phrase(`p.text.${each.size}`, each.text);
    case "big":
      return big(each);
    case "name":
      return h("p.name", { dir: "auto", "data-key": each.text }, each.text);
    case "row":
    case "column":
      return group(each, context);
    case "picture":
      return picture(each);
    case "tiles":
      return tiles(each, context);
    case "track":
      return track(each);
    case "grid":
      return grid(each);
    case "number_line":
      return numberLine(each);
  }
}

/**
 * @param {Protocol.Row | Protocol.Column} widget
 * @param {Context} context
 */
function group({ kind, widgets }, context) {
  return h(
    `div.${kind}`,
    {},
    widgets.map((each) => widget(each, context)),
  );
}

/** @param {Protocol.Big} widget */
function big({ text }) {
  const is = { long: widthOf(text) > 7, figures: !/\p{L}/u.test(text) };
  const attributes = { "data-key": text, is };
  // A count with a gap runs the same way whether or not a word stands in for one of its numbers.
  const parts = text.split(" ");
  if (is.figures || !parts.includes("?")) return phrase("p.big", text, attributes);
  const count = parts.map(isolated).join(" ");
  return h("p.big", { dir: "ltr", ...attributes, is: { ...is, figures: true } }, count);
}

/** @param {Protocol.Picture} widget */
function picture({ icon: art, lean }) {
  const pixel = Math.min(5.4 / art.rows.length, 15 / art.rows[0].length, 0.32);
  const attributes = {
    is: { leaning: lean },
    style: { "--lean": lean },
    "data-key": art.text + lean,
  };
  return h("div.picture", attributes, icon(art, pixel));
}

/**
 * @param {Protocol.Tiles} widget
 * @param {Context} context
 */
function tiles({ shape, title, tiles: all }, context) {
  return h(
    `div.tiles.${shape}`,
    {},
    title && phrase("p.title", title),
    h(
      "div.strip",
      { dir: "ltr", is: { many: all.length > 7 } },
      all.map((each) => tile(each, shape, context)),
    ),
  );
}

/** @param {string} text */
const isAWord = (text) =>
  /^\p{L}[\p{L}\p{M}\u200c -]*$/u.test(text) && widthOf(text) > 1 && widthOf(text) < 15;

/**
 * @param {Protocol.Tile} tile
 * @param {string} shape
 * @param {Context} context
 */
function tile({ face: shown, caption, marked, ids, owner }, shape, context) {
  const { menu, players = [] } = context;
  if (owner !== null) {
    const player = players.find(({ seat }) => seat === owner);
    return player && h("div.tile", { "data-key": owner }, badge(player), nameOf(player));
  }
  const cursor =
    menu?.inline && menu.items.some(({ id, selected }) => selected && ids.includes(id));
  const key = typeof shown === "string" ? shown : shown.text;
  // A bare icon is easier to learn with its name under it.
  const named = shape === "bare" && typeof shown !== "string" && isAWord(shown.text);
  return h(
    "div.tile",
    { "data-key": key, is: { marked: marked || cursor } },
    h("span.face", {}, face(shown, shape === "box" ? 0.15 : 0.2)),
    named && h("span.label", { "aria-hidden": "true" }, key),
    caption !== null && h("span.caption", {}, face(caption)),
  );
}

/** @param {Protocol.Track} widget */
function track({ spaces }) {
  /** @param {Protocol.Space} space */
  const space = ({ pieces, marked }) =>
    h(
      "div.space",
      { is: { marked } },
      pieces.map((piece) => icon(piece, 0.2)),
    );
  return h("div.track", { dir: "ltr" }, spaces.map(space));
}

/** @param {Protocol.Grid} widget */
function grid({ lines }) {
  /** @param {Protocol.Face} shown */
  const cell = (shown) => h("td", {}, face(shown));
  /** @param {Protocol.Line} line */
  const line = ({ cells, marked }) => h("tr", { is: { marked } }, cells.map(cell));
  return h("table.grid", { is: { single: lines.length === 1 } }, h("tbody", {}, lines.map(line)));
}

/** @param {Protocol.NumberLine} widget */
function numberLine({ numbers, origin, to }) {
  /** @param {number} number */
  const stop = (number) =>
    h(
      "div.stop",
      { is: { marked: number === to, hop: number === Math.min(origin, to) } },
      number === to && h("i.arrowhead"),
      h("span", {}, figures(number)),
    );
  return h("div.number-line", { dir: "ltr", "data-key": `${origin} ${to}` }, numbers.map(stop));
}

/**
 * A menu as buttons to tap. Each carries its item's id in `data-pick`.
 * @param {Protocol.Item[]} items
 */
export function choices(items) {
  return h("div.choices", {}, distinct(items).map(choice));
}

/**
 * A hand may hold two of a card, and one button does for both.
 * @param {Protocol.Item[]} items
 */
function distinct(items) {
  const looks = items.map(({ label, preview }) => JSON.stringify([label, preview]));
  return items.filter((_, at) => looks.indexOf(looks[at]) === at);
}

/** @param {Protocol.Item} item */
function choice({ id, label, preview, opens }) {
  const attributes = { "data-key": id, "data-pick": JSON.stringify(id), is: { opens } };
  if (!preview.length) return h("button.choice", attributes, phrase("bdi", label));
  return h("button.choice.previewed", attributes, view(preview));
}

/** @type {(button: HTMLElement) => string} */
export const pickedId = (button) => JSON.parse(button.dataset.pick ?? "");

/** The id of the entry that closes a list: its Back, or a question's No. */
export const BACK = "menu-back:0";
