// How everyone is doing, on the TV: the roll under a question, and the standings after it.

import {
  badge,
  colourOf,
  CROSS,
  CROWN,
  emblem,
  figures,
  fitted,
  h,
  headline,
  milliseconds,
  nameOf,
  phrase,
  signed,
  t,
  teamColour,
  TICK,
} from "/static/kit.js";

import { PADLOCK } from "./art.js";
import { faces, score } from "./parts.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Board, Chip, Data, Row } from "./data.js" */

const AS_THEY_WERE_MS = 800;
const FEW_CHIPS = 6;
const FEW_ROWS = 5;

/** @type {(data: Data, board: Board, context: Context) => Element} */
export function roll({ lives }, { roll: chips, unlisted, latest, answered, playing }, { player }) {
  if (latest) {
    return h(
      "div.turnout",
      { style: { "--done": `${(100 * answered) / Math.max(playing, 1)}%` } },
      phrase("b", t("Answers: {count} of {all}", { count: answered, all: playing })),
      h(
        "div.faces",
        {},
        latest.map((seat) => badge(player(seat), { "data-key": seat })),
      ),
    );
  }
  /** @param {Chip} chip */
  function entry({ seat, team, doing, points, gain, gap_us }) {
    const isQueued = gap_us !== null && doing !== "answering";
    const under = isQueued
      ? phrase("b.gap", gap(gap_us))
      : gain && !lives
        ? h("b.gain", { dir: "ltr", is: { loss: gain < 0 } }, signed(gain))
        : score(points, lives, -gain);
    return h(
      `li.chip.${doing}`,
      { "data-key": seat, style: colourOf(player(seat)) },
      badge(player(seat)),
      nameOf(player(seat)),
      fitted("under", h("div", {}, under)),
      team > 0 && h("span.team", { style: { "--side": teamColour(team) } }),
      doing === "answered" && PADLOCK({ "aria-label": t("Locked in") }),
      doing === "right" && TICK({ "aria-label": t("Correct") }),
      doing === "wrong" && CROSS({ "aria-label": t("Wrong") }),
    );
  }
  return h(
    "ol.players",
    { is: { tight: chips.length > FEW_CHIPS } },
    chips.map(entry),
    unlisted > 0 && h("li.more", { dir: "ltr" }, `+${figures(unlisted)}`),
  );
}

/** @param {number} us */
const gap = (us) =>
  us < 1e6
    ? t("+{gap} ms", { gap: milliseconds(us, us < 10_000 ? 1 : 0) })
    : t("+{gap} s", { gap: figures((us / 1e6).toFixed(1)) });

/**
 * They are first shown as they were before the question, so that the overtaking is seen.
 * @type {(data: Data, board: Board, context: Context) => Element}
 */
export function standings({ number, length, lives }, { rows, sides, phase }, context) {
  const isNow = context.step(`standings ${number}`, [AS_THEY_WERE_MS]) > 0;
  /** @param {Row} row */
  const pointsOf = (row) => row.score - (isNow ? 0 : row.change);
  const most = Math.max(...rows.flatMap((row) => [row.score, row.score - row.change]), 1);
  /** @param {Row} row */
  const nameFor = ({ team, members }) =>
    team ? context.team(team).name : context.player(members.seats[0]).name;
  const hasALeader = rows.length > 1 && rows[1].place > 1;

  /** @param {Row} row */
  function line(row) {
    const { team, members, change, place } = row;
    const name = team ? `team ${team}` : `seat ${members.seats[0]}`;
    const colour = team ? teamColour(team) : context.player(members.seats[0]).colour;
    const share = `${(100 * Math.max(pointsOf(row), 0)) / most}%`;
    const leads = hasALeader && place === 1;
    return h(
      "li",
      {
        "data-key": name,
        "data-move": name,
        is: { out: lives && !pointsOf(row) },
        style: { "--side": colour, "--share": share },
      },
      h(
        "b.place",
        {},
        isNow && (leads ? CROWN({ "aria-label": t("In the lead") }) : figures(place)),
      ),
      h(
        "div.side",
        {},
        team ? emblem(team) : faces(members, 3, context),
        h("span.who", { dir: "auto" }, nameFor(row)),
      ),
      h("div.bar"),
      h("b.gain", { dir: "ltr", is: { loss: change < 0 } }, change !== 0 && signed(change)),
      score(pointsOf(row), lives, isNow ? -change : 0),
    );
  }
  const asTheyWere = [...rows].sort(
    (a, b) => pointsOf(b) - pointsOf(a) || a.members.seats[0] - b.members.seats[0],
  );
  const left = phase === "over" ? 0 : length - number; // lives may run out first
  const toGo =
    left === 1 ? t("One question to go") : t("Questions to go: {count}", { count: left });
  const namesTheLeader = isNow && hasALeader && left > 0;
  return h(
    "div.standings",
    { is: { few: rows.length <= FEW_ROWS } },
    headline(
      namesTheLeader ? t("{who} is in the lead", { who: nameFor(rows[0]) }) : t("Standings"),
      left > 0 ? toGo : t("That was the last question"),
    ),
    h("ol", {}, (isNow ? rows : asTheyWere).map(line)),
    sides > rows.length && phrase("p.more", t("and {count} more", { count: sides - rows.length })),
  );
}
