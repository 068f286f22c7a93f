// How a class is doing, pupil by pupil: in a drill, who is stuck and on what comes first.

import { animal } from "./badges.js";
import { $, h, on, patch, phrase } from "./dom.js";
import { badge, listed, nameTag } from "./players.js";
import { figures, isolated, t } from "./words.js";

/** @import { Drill, FromHost, HostPage, Player, Progress } from "./protocol.js" */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;
const GROUPS = [
  { standings: ["stuck"], title: () => t("Needs help now") },
  { standings: ["working", "called"], title: () => t("At work") },
  { standings: ["waiting"], title: () => t("Next in line") },
  { standings: ["finished"], title: () => t("Finished") },
  { standings: ["away"], title: () => t("Away today") },
];

/** @param {(message: FromHost) => void} send */
export function progressCard(send) {
  let clicked = { atMs: -Infinity, x: 0, y: 0 };

  // The first click moves the cards, so a second would land on another pupil's button.
  on($("live"), "click", "[data-send]", ({ dataset }, event) => {
    const { detail, timeStamp: atMs, clientX: x, clientY: y } = event;
    const near = Math.hypot(x - clicked.x, y - clicked.y) < DOUBLE_TAP_PX;
    if (detail > 1 || (detail > 0 && near && atMs - clicked.atMs < DOUBLE_TAP_MS)) return;
    clicked = { atMs, x, y };
    send(JSON.parse(dataset.send ?? ""));
  });

  /** @param {HostPage} page */
  return (page) => {
    const { live, drill, players, stage } = page;
    const lost = players.filter(({ seat }) => stage !== "done" && drill?.closed.includes(seat));
    const advice = t("Left out: {tablets}. To add a spare tablet, scan the code with it.", {
      tablets: listed(lost),
    });
    document.body.classList.toggle("in-a-lesson", Boolean(drill) && stage !== "done");
    $("for-a-spare").hidden = !lost.length;
    $("watching").hidden = !live;
    $("watching").classList.toggle("as-cards", Boolean(drill));
    patch($("class-goal"), drill && goal(drill));
    patch($("lost-tablets"), lost.length > 0 && advice);
    patch($("live"), drill ? groups(page, drill) : live?.map((each) => quizRow(each, players)));
  };
}

/** @param {Drill} drill */
const goal = ({ stars, goal }) => [
  h(
    "strong",
    {},
    stars < goal
      ? t("The class's goal: {stars} of {goal} stars", { stars, goal })
      : t("The class has reached its goal! Stars: {stars}", { stars }),
  ),
  h("progress", { max: goal, value: stars, "aria-hidden": "true" }),
];

/** @type {(page: HostPage, drill: Drill) => Element[]} */
const groups = (page, { waiting, finished }) =>
  GROUPS.flatMap(({ standings, title }) => {
    const pupils = (page.live ?? []).filter(({ standing }) => standings.includes(standing ?? ""));
    const inAll = Math.max({ waiting, finished }[standings[0]] ?? 0, pupils.length);
    const heading = h("th", { colspan: 3 }, title(), " ", h("span.how-many", {}, figures(inAll)));
    const top = h("tr.group", { "data-key": standings[0] }, heading);
    return pupils.length ? [top, ...pupils.map((pupil) => card(pupil, page))] : [];
  });

/** @type {(pupil: Progress, page: HostPage) => Element} */
function card(pupil, { players, stage }) {
  const { name, right, asked, seat, standing } = pupil;
  const tablet = players.find((player) => player.seat === seat);
  const isSeated = Boolean(seat) && standing !== "finished" && stage !== "done";
  const score = isSeated
    ? t("{right} of {asked} right so far", { right, asked })
    : t("{right} of {asked}", { right, asked });
  return h(
    "tr.learner",
    { "data-key": pupil.pupil ?? seat, "data-standing": standing, is: { seated: isSeated } },
    h(
      "th",
      { scope: "row" },
      typeof pupil.badge === "number" ? animal(pupil.badge) : tablet && badge(tablet),
      h("bdi", {}, name),
      (isSeated || asked > 0) && h("small", {}, score),
    ),
    h(
      "td.doing",
      {},
      isSeated && tablet && pupil.pupil && nameTag(tablet),
      isSeated
        ? doing(pupil, tablet)
        : standing === "finished" && pupil.last && phrase("p.trouble", pupil.last),
    ),
    h("td.pupil-buttons", {}, stage !== "done" && buttons(pupil, stage === "playing")),
  );
}

/** @type {(pupil: Progress, tablet?: Player) => (Element | false)[]} */
function doing({ question, seconds, misses_in_a_row: count = 0, last_miss = [] }, tablet) {
  const isTimed = typeof seconds === "number";
  const now = question ?? (isTimed ? t("Called, but not here yet") : "");
  return [
    Boolean(tablet?.away) && h("p.trouble", {}, t("This tablet has lost its connection")),
    h("p.asking", {}, phrase("span", now), isTimed && h("time", { dir: "ltr" }, clock(seconds))),
    count > 0 &&
      h(
        "p.missed",
        {},
        h("strong", {}, count > 1 ? t("{count} missed in a row", { count }) : t("Just missed")),
        last_miss.map((words) => phrase("span", words)),
      ),
  ];
}

/** @param {number} seconds */
const clock = (seconds) =>
  figures(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);

/** @type {(pupil: Progress, isPlaying: boolean) => Element[]} */
function buttons({ pupil = null, standing, move_on: question, ...rest }, isPlaying) {
  const name = isolated(rest.name);
  /** @type {(label: string, message: FromHost) => Element} */
  const button = (label, message) =>
    h("button", { "data-key": message.type, "data-send": JSON.stringify(message) }, label);
  const all = [];
  if (pupil !== null && standing !== "finished") {
    const away = standing !== "away";
    const label = away ? t("{name} is away", { name }) : t("{name} is back", { name });
    all.push(button(label, { type: "away", pupil, away }));
  }
  if (question && isPlaying)
    all.push(button(t("Move {name} on", { name }), { type: "move-on", pupil, question }));
  return all;
}

/** @type {(pupil: Progress, players: Player[]) => Element} */
function quizRow({ name, right, asked, last, seat }, players) {
  const tablet = players.find((player) => player.seat === seat);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, tablet && badge(tablet, { title: tablet.name }), h("bdi", {}, name)),
    h(
      "td",
      {},
      h("progress", { max: asked || 1, value: right, "aria-hidden": "true" }),
      t("{right} of {asked}", { right, asked }),
    ),
    h("td", {}, h("bdi", {}, last)),
  );
}
