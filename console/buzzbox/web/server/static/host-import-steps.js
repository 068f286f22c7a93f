// What the teacher sees between choosing a class list and importing it.

import { h, phrase } from "./dom.js";
import { figures, t } from "./words.js";

/**
 * These come from `import_jobs.py`.
 * @typedef {{ columns: number[], headings: string[], rows: string[][] }} Excerpt
 * @typedef {{ line: string, one: string, several: string[], lines: number }} Commas
 * @typedef {{ pupil: number, from: string, to: string, choice: string, hasLeft: boolean }} Offer
 * @typedef {{
 *   version: number, listed: number, joined: string[], unlisted: string[],
 *   respelt: string[], offers: Offer[], add: boolean,
 * }} Plan `joined` and `unlisted` are as they would be if every offer were taken.
 * @typedef {{
 *   ok: boolean, said: string[], warnings?: string[], unread?: string[],
 *   excerpt?: Excerpt, commas?: Commas, plan?: Plan,
 * }} Preview
 * @typedef {{ columns: number[], headed: boolean }} Picked
 */

const MOST_NAMES = 60;

/**
 * @param {string} name The class's.
 * @param {Preview} preview
 * @param {Plan} plan
 * @param {boolean} mayTakeAll Whether what was left out may be typed names.
 */
export function planPreview(name, { said, warnings = [], unread = [], excerpt }, plan, mayTakeAll) {
  const apart = plan.offers.filter(({ choice }) => choice === "apart");
  const present = apart.filter(({ hasLeft }) => !hasLeft);
  const joined = [...plan.joined, ...present.map(({ to }) => to)];
  const unlisted = [...plan.unlisted, ...present.map(({ from }) => from)];
  const left = plan.add ? [] : unlisted;
  const count = plan.listed + unlisted.length - left.length;
  const staying = count - joined.length;
  /** @type {(add: boolean, title: string, outcome: string) => Element} */
  const way = (add, title, outcome) =>
    button("add", add ? "yes" : "no", [title, h("small", {}, outcome)], plan.add === add);
  return [
    h("h3", {}, t("{name} after this import", { name })),
    ...warnings.map((warning) => phrase("p.host-note.bad", warning)),
    unlisted.length > 0 &&
      h(
        "div.import-ways",
        {},
        way(true, t("Just add these"), t("Nobody leaves")),
        way(false, t("Replace the list"), t("Leaving: {count}", { count: unlisted.length })),
      ),
    plan.offers.length > 0 &&
      h(
        "div.import-group.renamed",
        { "data-key": "renamed" },
        h("h4", {}, t("The same child, with a new name?")),
        plan.offers.map(offer),
      ),
    group("respelt", t("Only written differently"), plan.respelt),
    group("joined", t("Joining: {count}", { count: joined.length }), joined),
    group(
      "left",
      t("Leaving: {count}", { count: left.length }),
      left,
      h("p.aside", {}, t("Their answers are kept.")),
    ),
    group(
      "unread",
      t("Not taken as pupils"),
      unread,
      mayTakeAll && button("hint", "every_line", t("Take every typed line as a name")),
    ),
    h(
      "p.import-total",
      {},
      h("b", {}, t("Pupils: {pupils}", { pupils: count })),
      staying > 0 && h("span.aside", {}, t("Staying: {count}", { count: staying })),
    ),
    footer(h("button.primary", { "data-step": "confirm" }, t("Import the class"))),
    excerpt && button("pick", "", t("Choose other columns")),
    h(
      "details.aside",
      {},
      h("summary", {}, t("How the list was read")),
      said.map((line) => phrase("p", line)),
    ),
  ];
}

/** @param {Commas} commas */
export function commaQuestion({ line, one, several, lines }) {
  const count = several.length;
  return [
    h("h3", {}, t("Who is “{line}”?", { line })),
    h(
      "div.import-ways",
      {},
      button("hint", "commas=split", [t("{count} children", { count }), names(several)]),
      button("hint", "commas=turn", [t("One child"), names([one])]),
    ),
    lines > 1 && h("p.aside", {}, t("The answer goes for all {lines} such lines.", { lines })),
    footer(null),
  ];
}

/**
 * @param {Excerpt} excerpt
 * @param {Picked} picked
 * @param {boolean} isPasted
 */
export function columnPicker(excerpt, picked, isPasted) {
  const isBare = !excerpt.headings.length;
  const [headings, ...rows] =
    isBare && picked.headed ? excerpt.rows : [excerpt.headings, ...excerpt.rows];
  const chosen = picked.columns.map((column) => excerpt.columns.indexOf(column));
  const column = (/** @type {number} */ number, /** @type {number} */ at) =>
    button(
      "column",
      number,
      [
        h("i", {}, chosen.includes(at) && figures(chosen.indexOf(at) + 1)),
        phrase("b", headings[at] || t("Column {number}", { number })),
        ...rows.map((row) => phrase("span", row[at])),
      ],
      chosen.includes(at),
    );
  const examples = rows.slice(0, 3).map((row) => chosen.map((at) => row[at]).join(" "));
  return [
    h("h3", {}, t("Which columns hold the names?")),
    h("p.aside", {}, t("Press them in the order in which a name is written.")),
    h("div.import-columns", {}, excerpt.columns.map(column)),
    isBare && button("headed", "", t("The first row holds headings"), picked.headed),
    isBare && isPasted && !chosen.length && button("cells", "", t("Each of these is a child")),
    chosen.length > 0 && names(examples),
    footer(
      h("button.primary", { "data-step": "picked", disabled: !chosen.length }, t("Check the list")),
    ),
  ];
}

/** @type {(offer: Offer, at: number) => Element} */
function offer({ from, to, choice }, at) {
  const labels = {
    rename: t("Yes: use the new name"),
    keep: t("Yes: keep my spelling"),
    apart: t("No: two children"),
  };
  const ways = Object.entries(labels).map(([way, label]) => button(way, at, label, way === choice));
  return h(
    "div.import-offer",
    { role: "group", "aria-label": from },
    change(from, to),
    h("div.import-ways", {}, ways),
  );
}

/** @type {(from: string, to: string) => Element} */
const change = (from, to) => h("span.import-change", {}, h("bdi", {}, from), h("bdi", {}, to));

/**
 * @param {string} step
 * @param {string | number} value
 * @param {import("./dom.js").Child} label
 * @param {boolean} [pressed] Only for one that stays down.
 */
function button(step, value, label, pressed) {
  const data = { "data-step": step, "data-value": value, "data-key": `${step} ${value}` };
  return h("button", { ...data, "aria-pressed": pressed?.toString() }, label);
}

/** @param {Element | null} next */
const footer = (next) => h("div.import-footer", {}, button("back", "", t("Back")), next);

/**
 * @param {string} kind
 * @param {string} title
 * @param {string[]} pupils
 * @param {Element | false} [more]
 */
const group = (kind, title, pupils, more) =>
  pupils.length > 0 &&
  h(`div.import-group.${kind}`, { "data-key": kind }, h("h4", {}, title), names(pupils), more);

/** @param {string[]} all */
const names = (all) =>
  h(
    "span.import-names",
    {},
    all.slice(0, MOST_NAMES).map((name) => h("bdi", {}, name)),
    all.length > MOST_NAMES && h("bdi", {}, `+${figures(all.length - MOST_NAMES)}`),
  );
