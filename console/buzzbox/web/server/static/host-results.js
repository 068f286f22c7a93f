// A quiz's final scores as a spreadsheet. The page makes it, since the box keeps no guest's name.

import { h } from "./dom.js";
import { t, withoutIsolates } from "./words.js";

/** @import { HostPage } from "./protocol.js" */
/** @import { Results } from "./scenes/data.js" */

const QUIZZES = ["quiz", "pack-quiz"];
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not read the file as UTF-8

/**
 * A link that saves everyone's place, name, team and score, if the game was a quiz.
 * @type {(data: Results, page: HostPage) => Element | null}
 */
export function resultsLink({ cover, placings, teams }, { players, screen, date }) {
  if (!QUIZZES.includes(cover.id) || !placings.length) return null;
  const rows = placings.map(({ who, place, figure }) => [
    place,
    players.find(({ seat }) => seat === who)?.name ?? "", // they may have left since
    screen.teams[teams[who] - 1] ?? "",
    figure ?? "",
  ]);
  const headings = [t("Ranking"), t("Name"), t("Team"), t("Score")];
  const csv = [headings, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(BYTE_ORDER_MARK + csv)}`;
  const download = `quiz-${date.slice(0, "yyyy-mm-dd".length)}.csv`;
  return h("a.button", { href, download }, t("Save the results"));
}

/**
 * An apostrophe keeps a spreadsheet from running a name such as =1+1.
 * @param {string | number} value
 */
function cell(value) {
  if (typeof value === "number") return value;
  const text = withoutIsolates(value).replace(/^\s*[=+\-@]/, "'$&");
  return `"${text.replace(/"/g, '""')}"`;
}
