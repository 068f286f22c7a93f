// The one renderer of views. See widgets.py in the engines for what each widget means.

import { h, phrase } from "./dom.js";
import { icon } from "./icons.js";
import { figures, isolated, widthOf } from "./words.js";

/**
 * The context is all optional. Tiles that stand for items of its `menu` show the cursor, or are
 * buttons if it is `tappable`. With `players`, a tile has its owner's name under it.
 */
export function view(widgets, context = {}) {
  const alone = widgets.length === 1;
  return h(
    "div.view",
    { is: { alone, "with-track": hasTrack(widgets) } },
    widgets.map((each) => widget(each, context)),
  );
}

/** @type {(widgets: object[]) => boolean} */
const hasTrack = (widgets) =>
  widgets.some((each) => each.kind === "track" || hasTrack(each.widgets ?? []));

const widget = (each, context) => WIDGETS[each.kind](each, context);

const face = (shown, pixel) =>
  typeof shown === "string" ? phrase("bdi", shown) : icon(shown, pixel);

const WIDGETS = {
  text: ({ text, size }) => phrase(`p.text.${size}`, text),
  big,
  name: ({ text }) => h("p.name", { dir: "auto", "data-key": text }, text),
  row: group,
  column: group,
  picture,
  tiles,
  track,
  grid,
  number_line: numberLine,
};

function group({ kind, widgets }, context) {
  return h(
    `div.${kind}`,
    {},
    widgets.map((each) => widget(each, context)),
  );
}

function big({ text }) {
  const is = { long: widthOf(text) > 7, figures: !/\p{L}/u.test(text) };
  const attributes = { "data-key": text, is };
  // A count with a gap runs the same way whether or not a word stands in for one of its numbers.
  const parts = text.split(" ");
  if (is.figures || !parts.includes("?")) return phrase("p.big", text, attributes);
  return h("p.big", { dir: "ltr", ...attributes }, parts.map(isolated).join(" "));
}

function picture({ icon: art, lean }) {
  const pixel = Math.min(5.4 / art.rows.length, 15 / art.rows[0].length, 0.32);
  const attributes = { is: { card: lean }, style: { "--lean": lean }, "data-key": art.text + lean };
  return h("div.picture", attributes, icon(art, pixel));
}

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

const isAWord = (text) =>
  /^\p{L}[\p{L}\p{M}\u200c -]*$/u.test(text) && widthOf(text) > 1 && widthOf(text) < 15;

function tile({ face: shown, caption, marked, ids, owner }, shape, context) {
  const { menu, tappable, opened = [], players = [] } = context;
  const items = menu?.inline ? menu.items.filter((item) => ids.includes(item.id)) : [];
  // A bare icon is easier to learn with its name under it.
  const named = shape === "bare" && isAWord(shown.text ?? "");
  const player = players.find(({ seat, name }) => name && seat === owner);
  const parts = [
    h("span.face", {}, face(shown, shape === "box" ? 0.15 : 0.2)),
    named && h("span.label", { "aria-hidden": "true" }, shown.text),
    player && h("span.label.who", { dir: "auto" }, player.name),
    caption !== null && h("span.caption", {}, face(caption)),
  ];
  const key = shown.text ?? shown;
  if (!tappable || !items.length) {
    const cursor = items.some((item) => item.selected);
    return h("div.tile", { "data-key": key, is: { marked: marked || cursor } }, parts);
  }
  const several = items.some(({ label }) => label !== items[0].label);
  const attributes = {
    "data-key": key,
    "data-ids": JSON.stringify((several ? items : [items[0]]).map((item) => item.id)),
    "aria-label": several ? null : items[0].label,
    "aria-expanded": several && String(items.every((item) => opened.includes(item.id))),
    is: { marked },
  };
  return h("button.tile", attributes, parts);
}

function track({ spaces }) {
  const space = ({ pieces, marked }) =>
    h(
      "div.space",
      { is: { marked } },
      pieces.map((piece) => icon(piece, 0.2)),
    );
  return h("div.track", { dir: "ltr" }, spaces.map(space));
}

function grid({ lines }) {
  const cell = (shown) => h("td", {}, face(shown));
  const line = ({ cells, marked }) => h("tr", { is: { marked } }, cells.map(cell));
  return h("table.grid", { is: { single: lines.length === 1 } }, h("tbody", {}, lines.map(line)));
}

function numberLine({ numbers, origin, to }) {
  const stop = (number) =>
    h(
      "div.stop",
      { is: { marked: number === to, hop: number === Math.min(origin, to) } },
      number === to && h("i.arrowhead"),
      h("span", {}, figures(number)),
    );
  return h("div.number-line", { dir: "ltr", "data-key": `${origin} ${to}` }, numbers.map(stop));
}
