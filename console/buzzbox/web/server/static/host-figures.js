// A kiosk's figures: plays by day, by hour and by game, and how each question has been answered.

import { $, h, patch, phrase } from "./dom.js";
import { ask } from "./host-asking.js";
import { figures, t } from "./words.js";

/** @import { Figures, HostPage, KioskAnswer, KioskGame, Plays, QuestionFigures } from "./protocol.js" */
/** @typedef {{ name: string, tick: string, count: number }} Column */

const [DAYS, DAY_MS, WEEK] = [28, 24 * 60 * 60 * 1000, 7];
const MOST_QUESTIONS = 100; // of one pack. The spreadsheet has them all

/** @returns {(page: HostPage) => void} */
export function figuresCard() {
  /** @type {KioskGame[]} */
  let games = [];
  let language = "";

  async function refresh() {
    if (!$("figures").hasAttribute("open")) return;
    const answer = /** @type {KioskAnswer} */ (await ask("/kiosk/figures.json", { method: "GET" }));
    const found = answer.figures?.plays.length ? answer.figures : null;
    const said = answer.ok ? t("Nobody has played at the kiosk yet.") : answer.said.join(" ");
    $("figures-said").classList.toggle("bad", !answer.ok);
    patch($("figures-said"), !found && said);
    patch($("charts"), found && charts(found, games));
  }

  $("figures").addEventListener("toggle", refresh);
  $("refresh-figures").addEventListener("click", refresh);
  return ({ owner }) => {
    games = owner?.games ?? [];
    if (language !== document.documentElement.lang) refresh();
    language = document.documentElement.lang;
  };
}

/** @type {(found: Figures, games: KioskGame[]) => (Element | false)[]} */
function charts({ plays, questions }, games) {
  const dated = plays.filter(({ day }) => day);
  const undated = started(plays) - started(dated);
  const packs = [...new Set(questions.map(({ pack }) => pack))];
  /** @param {string} name */
  const inPack = (name) => questions.filter(({ pack }) => pack === name);
  return [
    dated.length > 0 && columns(t("Plays by day"), byDay(dated)),
    dated.length > 0 && columns(t("Plays by hour"), byHour(dated)),
    undated > 0 &&
      h(
        "p.host-note",
        {},
        t("Plays while the box's clock was not set: {count}", { count: undated }),
      ),
    gamesTable(plays, games),
    ...packs.map((name) => questionsTable(name, inPack(name))),
  ];
}

/** @param {Plays[]} plays */
const started = (plays) => plays.reduce((sum, each) => sum + each.started, 0);

/**
 * The four weeks up to the last play. The days are taken as UTC's, which are all as long.
 * @type {(plays: Plays[]) => Column[]}
 */
function byDay(plays) {
  const lastMs = Date.parse(plays[plays.length - 1].day ?? "");
  const style = /** @type {const} */ ({
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
  return Array.from({ length: DAYS }, (_, at) => {
    const date = new Date(lastMs - (DAYS - 1 - at) * DAY_MS);
    const [name, iso] = [
      date.toLocaleDateString(document.documentElement.lang, style),
      date.toISOString().slice(0, 10),
    ];
    const count = started(plays.filter(({ day }) => day === iso));
    return { name, tick: at % WEEK === WEEK >> 1 ? name : "", count };
  });
}

/** @type {(plays: Plays[]) => Column[]} */
const byHour = (plays) =>
  Array.from({ length: 24 }, (_, at) => ({
    name: figures(`${at}:00`),
    tick: at % 3 ? "" : figures(at),
    count: started(plays.filter(({ hour }) => hour === at)),
  }));

/** @type {(title: string, all: Column[]) => Element} */
function columns(title, all) {
  const most = Math.max(...all.map(({ count }) => count), 1);
  const tallest = all.find(({ count }) => count === most);
  /** @param {Column} column */
  function drawn(column) {
    const { name, tick, count } = column;
    const words = t("{when}: {count}", { when: name, count });
    return h(
      "li",
      { title: words, "aria-label": words, is: { tallest: column === tallest } },
      h(
        "div.kiosk-bar",
        { style: { "--share": count / most } },
        count > 0 && h("b", {}, figures(count)),
      ),
      phrase("small", tick),
    );
  }
  const chart = h("ol.kiosk-columns", { dir: "ltr" }, all.map(drawn));
  return h("figure", { "data-key": title }, h("figcaption", {}, title), chart);
}

/** @type {(plays: Plays[], games: KioskGame[]) => Element} */
function gamesTable(plays, games) {
  const rows = [...new Set(plays.map(({ game }) => game))].map((id) => {
    const own = plays.filter(({ game }) => game === id);
    const finished = own.reduce((sum, each) => sum + each.finished, 0);
    const title = games.find((game) => game.id === id)?.title ?? id;
    return { name: phrase("bdi", title), count: started(own), part: finished };
  });
  rows.sort((one, other) => other.count - one.count);
  return table(t("Plays by game"), [t("Game"), t("Plays"), t("Played to the end")], rows);
}

/** @type {(pack: string, questions: QuestionFigures[]) => Element} */
function questionsTable(pack, questions) {
  const rows = questions.slice(0, MOST_QUESTIONS).map(({ question, answer, answers, right }) => ({
    name: h("div", {}, phrase("bdi", question), h("small", {}, phrase("bdi", answer))),
    count: answers,
    part: right,
  }));
  const title = t("{pack}, hardest first", { pack });
  return table(title, [t("Question"), t("Answers given"), t("Share right")], rows);
}

/** @type {(title: string, headings: string[], rows: { name: Element, count: number, part: number }[]) => Element} */
function table(title, headings, rows) {
  const lines = rows.map(({ name, count, part }) => {
    const share = part / Math.max(count, 1);
    const percent = share.toLocaleString(document.documentElement.lang, { style: "percent" });
    const meter = h("div.kiosk-share", { style: { "--share": share } }, percent);
    return h("tr", {}, h("td", {}, name), h("td", {}, figures(count)), h("td", {}, meter));
  });
  const head = h(
    "tr",
    {},
    headings.map((each) => h("th", {}, each)),
  );
  const parts = [h("caption", {}, title), h("thead", {}, head), h("tbody", {}, lines)];
  return h("table", { "data-key": title }, parts);
}
