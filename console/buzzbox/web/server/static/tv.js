// The TV: the table's view, for the whole room.

import { stayAwake } from "./awake.js";
import { $, h, patch, phrase } from "./dom.js";
import { photoFinish } from "./finish.js";
import { fitted } from "./fit.js";
import { icon } from "./icons.js";
import { showInvitation } from "./invitation.js";
import { BAR_STEPS } from "./legend.js";
import { disc, nameOf } from "./players.js";
import { Link } from "./socket.js";
import { Speaker } from "./sound.js";
import { legend } from "./tv-legend.js";
import { view } from "./widgets.js";
import { figures, t } from "./words.js";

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
let lastSound;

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
  $("legend").style.setProperty("--bar", screen.bar / BAR_STEPS);
  for (const fit of fits) fit();
}

function play(sound) {
  const take = JSON.stringify(sound);
  if (sound && lastSound !== undefined && take !== lastSound) speaker.play(sound.notes);
  lastSound = take;
}

function showScreen({ body, menu, finish: verdict }, players) {
  const finish = verdict?.lanes.length > 1 ? verdict : null; // one press is no race
  const selected = menu?.items.find((item) => item.selected);
  const listed = Boolean(menu && !menu.inline);
  let widgets = listed && selected?.preview.length ? selected.preview : body;
  // The photo finish has the same times as the panel's grid, and room for everyone's.
  if (finish) widgets = withoutGrids(widgets);
  widgets = widgets.map((each) => (each.hidden ? whyHidden() : each));
  if (menu?.inline && selected)
    widgets = [...widgets, { kind: "text", size: "normal", text: selected.label }];
  patch($("stage"), view(widgets, { menu, players }));
  patch($("menu"), listed && list(menu));
  patch($("finish"), finish && photoFinish(finish, players));
  $("stage").hidden = !widgets.length;
  $("menu").hidden = !listed;
  $("finish").hidden = !finish;
  $("finish").parentElement.classList.toggle("stacked", Boolean(finish));
  $("finish").classList.toggle("tall", finish?.lanes.length > 6 || widgets.length < 2);
}

const whyHidden = () => ({
  kind: "text",
  size: "small",
  text: t("Unlock this screen to show the pupils' names."),
});

const withoutGrids = (widgets) =>
  widgets
    .filter((each) => each.kind !== "grid")
    .map((each) => (each.widgets ? { ...each, widgets: withoutGrids(each.widgets) } : each));

function list({ title, items }) {
  const cursor = items.findIndex((item) => item.selected);
  const first = Math.max(Math.min(cursor - (MENU_LINES >> 1), items.length - MENU_LINES), 0);
  const line = ({ id, label, selected }) =>
    h("li", { "data-key": id, "aria-current": selected && "true" }, phrase("bdi", label));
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

function showJoin(join) {
  $("join").hidden = !join;
  $("unlock").hidden = Boolean(join);
  if (join) showInvitation($("join"), join);
}

function roll(players, tally) {
  const entry = (player) => {
    const score = tally.find(({ seat }) => seat === player.seat);
    return h(
      "li.player",
      { "data-key": player.seat, is: { lit: player.lamp, idle: player.away || !player.playing } },
      disc(player, player.lamp),
      h("span.who", { dir: "auto" }, nameOf(player)),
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
