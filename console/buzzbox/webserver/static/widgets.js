// The one renderer of views. See widgets.py in the engines for what each widget means.

import { h } from "./dom.js";

/**
 * The context is all optional. Tiles that stand for items of its `menu` show the cursor, or are
 * buttons if it is `tappable`. With `players`, a seat's disc has its name under it.
 */
export function view(widgets, context = {}) {
  const alone = widgets.length === 1;
  return h(
    "div.view",
    { is: { alone } },
    widgets.map((each) => widget(each, context)),
  );
}

const widget = (each, context) => WIDGETS[each.kind](each, context);

/** A 1-bit picture as one path, with `pixel` ems to each of its pixels. */
export function icon({ text, rows }, pixel = 0.13) {
  const [width, height] = [rows[0].length, rows.length];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const style = { width: `${width * pixel}em`, height: `${height * pixel}em` };
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": text, style };
  return h("svg.icon", attributes, h("path", { d: runs.join("") }));
}

const face = (shown, pixel) =>
  typeof shown === "string" ? h("bdi", {}, shown) : icon(shown, pixel);

const WIDGETS = {
  text: ({ text, size }) => h(`p.text.${size}`, { dir: "auto" }, text),
  big,
  name: ({ text }) => h("p.name", { dir: "auto", "data-key": text }, text),
  row: ({ widgets }, context) =>
    h(
      "div.row",
      {},
      widgets.map((each) => widget(each, context)),
    ),
  column: ({ widgets }, context) =>
    h(
      "div.column",
      {},
      widgets.map((each) => widget(each, context)),
    ),
  picture,
  tiles,
  track,
  grid,
  number_line: numberLine,
};

function big({ text }) {
  const is = { long: text.length > 7, figures: !/\p{L}/u.test(text) };
  return h("p.big", { dir: "auto", "data-key": text, is }, text);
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
    title && h("p.title", { dir: "auto" }, title),
    h(
      "div.strip",
      { dir: "ltr", is: { many: all.length > 7 } },
      all.map((each) => tile(each, shape, context)),
    ),
  );
}

function tile({ face: shown, caption, marked, ids }, shape, context) {
  const { menu, tappable, opened = [], players = [] } = context;
  const items = menu?.inline ? menu.items.filter((item) => ids.includes(item.id)) : [];
  // A bare icon is easier to learn with its name under it.
  const named = shape === "bare" && /^\p{L}[\p{L} -]{1,13}$/u.test(shown.text ?? "");
  const owner = shape === "disc" && players.find(({ seat, name }) => name && `${seat}` === shown);
  const parts = [
    h("span.face", {}, face(shown, shape === "box" ? 0.15 : 0.2)),
    named && h("span.label", { "aria-hidden": "true" }, shown.text),
    owner && h("span.label.who", { dir: "auto" }, owner.name),
    caption !== null && h("span.caption", {}, face(caption)),
  ];
  const key = shown.text ?? shown;
  if (!tappable || !items.length) {
    const cursor = items.some((item) => item.selected);
    return h("div.tile", { "data-key": key, is: { marked: marked || cursor } }, parts);
  }
  const several = items.length > 1;
  const attributes = {
    "data-key": key,
    "data-ids": JSON.stringify(items.map((item) => item.id)),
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
      h("span", {}, String(number)),
    );
  return h("div.number-line", { dir: "ltr", "data-key": `${origin} ${to}` }, numbers.map(stop));
}
