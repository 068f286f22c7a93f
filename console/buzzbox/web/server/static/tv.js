// The TV: the table's view, for the whole room.

import { stayAwake } from "./browser.js";
import { $, fitted, h, patch, phrase } from "./dom.js";
import { photoFinish } from "./finish.js";
import { icon } from "./icons.js";
import { BAR_STEPS, legend } from "./legend.js";
import { disc, nameOf, showInvitation } from "./players.js";
import { Link } from "./socket.js";
import { Speaker } from "./sound.js";
import { view } from "./widgets.js";
import { figures, t } from "./words.js";

/** @import { Invitation, Item, Menu, Player, Score, Screen, Sound } from "./protocol.js" */
/** @import { TablePage, Widget } from "./protocol.js" */

const MENU_LINES = 9;
const PLAYERS_A_COLUMN = 12;

const speaker = new Speaker($("sound"));
const fits = [
  fitted($("stage"), (width, height) => Math.min(width / 15, height / 7, innerHeight / 13)),
  fitted($("finish"), (width) => width / 34),
  fitted($("menu"), () => innerHeight / 27),
  fitted($("players"), () => Math.min(innerHeight / 30, innerWidth / 50)),
  fitted($("legend"), (_, height) => height / 2.2),
];
/** @type {string | undefined} */
let lastSound;

/** @param {TablePage} page */
function show({ screen, game, players, tally, holders, join }) {
  play(screen.sound);
  const { classList } = document.body;
  classList.toggle("lobby", !game);
  classList.toggle("inverted", screen.inverted);
  classList.toggle("cue", screen.lamp);
  classList.toggle("judged", Boolean(screen.finish));
  classList.toggle("large-labels", screen.large_labels);
  classList.toggle("crowd", players.length > PLAYERS_A_COLUMN);
  patch($("game"), game);
  patch($("notice"), screen.notice ?? screen.hint);
  patch($("badge"), screen.badge && icon(screen.badge));
  showScreen(screen, players);
  showJoin(join);
  patch($("players"), roll(players, tally));
  patch($("legend"), legend({ screen, holders, players }));
  $("legend").style.setProperty("--bar", String(screen.bar / BAR_STEPS));
  for (const fit of fits) fit();
}

/** @param {Sound | null} sound */
function play(sound) {
  const take = JSON.stringify(sound);
  if (sound && lastSound !== undefined && take !== lastSound) speaker.play(sound.notes);
  lastSound = take;
}

/**
 * @param {Screen} screen
 * @param {Player[]} players
 */
function showScreen({ body, menu, finish: verdict }, players) {
  const finish = verdict && verdict.lanes.length > 1 ? verdict : null; // one press is no race
  const selected = menu?.items.find((item) => item.selected);
  const listed = Boolean(menu && !menu.inline);
  let widgets = listed && selected?.preview.length ? selected.preview : body;
  // The photo finish has the same times as the panel's grid, and room for everyone's.
  if (finish) widgets = withoutGrids(widgets);
  widgets = widgets.map((each) => (each.kind === "name" && each.hidden ? whyHidden() : each));
  if (menu?.inline && selected)
    widgets = [...widgets, { kind: "text", size: "normal", text: selected.label }];
  patch($("stage"), view(widgets, { menu, players }));
  patch($("menu"), menu && listed && list(menu));
  patch($("finish"), finish && photoFinish(finish, players));
  $("stage").hidden = !widgets.length;
  $("menu").hidden = !listed;
  $("finish").hidden = !finish;
  $("finish").parentElement?.classList.toggle("stacked", Boolean(finish));
  $("finish").classList.toggle("tall", (finish?.lanes.length ?? 0) > 6 || widgets.length < 2);
}

/** @returns {Widget} */
const whyHidden = () => ({
  kind: "text",
  size: "small",
  text: t("Unlock this screen to show the pupils' names."),
});

/** @type {(widgets: Widget[]) => Widget[]} */
const withoutGrids = (widgets) =>
  widgets
    .filter((each) => each.kind !== "grid")
    .map((each) => ("widgets" in each ? { ...each, widgets: withoutGrids(each.widgets) } : each));

/** @param {Menu} menu */
function list({ title, items }) {
  const cursor = items.findIndex((item) => item.selected);
  const first = Math.max(Math.min(cursor - (MENU_LINES >> 1), items.length - MENU_LINES), 0);
  /** @param {Item} item */
  const line = ({ id, label, selected }) =>
    h("li", { "data-key": id, "aria-current": selected && "true" }, phrase("bdi", label));
  /** @type {(any: boolean, arrow: string) => Element} */
  const more = (any, arrow) => h("p.more", { "aria-hidden": "true" }, any && arrow);
  return h(
    "div.list",
    {},
    title && phrase("h2", title),
    more(first > 0, "▲"),
    h("ul", {}, items.slice(first, first + MENU_LINES).map(line)),
    more(first + MENU_LINES < items.length, "▼"),
  );
}

/** @param {Invitation | null} join */
function showJoin(join) {
  $("join").hidden = !join;
  $("unlock").hidden = Boolean(join);
  if (join) showInvitation($("join"), join);
}

/**
 * @param {Player[]} players
 * @param {Score[]} tally
 */
function roll(players, tally) {
  /** @param {Player} player */
  const entry = (player) => {
    const score = tally.find(({ seat }) => seat === player.seat);
    return h(
      "li.player",
      { "data-key": player.seat, is: { lit: player.lamp, idle: player.away || !player.playing } },
      disc(player, player.lamp),
      h("span.who", { dir: "auto" }, nameOf(player)),
      player.kind === "bot" && player.name !== "" && h("small", {}, t("Bot")),
      // Translators: Beside a player whose phone has dropped off the network.
      player.away && h("small", {}, t("away")),
      score &&
        h(
          "span.wins",
          { "data-key": score.won, title: t("Won {won} of {played}", score) },
          `★ ${figures(score.won)}`,
        ),
    );
  };
  return h("ul.roll", { is: { long: players.length > 5 } }, players.map(entry));
}

/* eslint-disable oldest/scripts -- the button is hidden where there is no full screen */
$("full").hidden = !document.fullscreenEnabled;
$("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
/* eslint-enable oldest/scripts */
new Link("/ws/tv", { heard: (message) => message.type === "table" && show(message) }).open();
stayAwake();
