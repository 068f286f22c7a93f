// The TV: the table's view, for the whole room.

import { stayAwake } from "./awake.js";
import { $, h, patch } from "./dom.js";
import { photoFinish } from "./finish.js";
import { fitted } from "./fit.js";
import { allAlike, BAR_STEPS, wording } from "./legend.js";
import { disc, nameOf } from "./players.js";
import { Link } from "./socket.js";
import { Speaker } from "./sound.js";
import { t } from "./words.js";
import { icon, view } from "./widgets.js";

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

function show({ screen, game, players, tally, join }) {
  play(screen.sound);
  const { classList } = document.body;
  classList.toggle("lobby", !game);
  classList.toggle("inverted", screen.inverted);
  classList.toggle("cue", screen.lamp);
  classList.toggle("judged", Boolean(screen.finish));
  classList.toggle("large-labels", screen.large_labels);
  classList.toggle("crowd", players.length > PLAYERS_A_COLUMN);
  patch($("game"), game);
  patch($("notice"), screen.notice);
  patch($("badge"), screen.badge && icon(screen.badge));
  showScreen(screen, players);
  showJoin(join);
  patch($("players"), roll(players, tally));
  patch($("legend"), legend(screen));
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
  if (menu?.inline && selected)
    widgets = [...widgets, { kind: "text", size: "normal", text: selected.label }];
  patch($("stage"), view(widgets, { menu, players }));
  patch($("menu"), listed && list(menu));
  patch($("finish"), finish && photoFinish(finish));
  $("stage").hidden = !widgets.length;
  $("menu").hidden = !listed;
  $("finish").hidden = !finish;
  $("finish").classList.toggle("tall", finish?.lanes.length > 6 || widgets.length < 2);
}

const withoutGrids = (widgets) =>
  widgets
    .filter((each) => each.kind !== "grid")
    .map((each) => (each.widgets ? { ...each, widgets: withoutGrids(each.widgets) } : each));

function list({ title, items }) {
  const cursor = items.findIndex((item) => item.selected);
  const first = Math.max(Math.min(cursor - (MENU_LINES >> 1), items.length - MENU_LINES), 0);
  const line = ({ id, label, selected }) =>
    h("li", { "data-key": id, "aria-current": selected && "true" }, h("bdi", {}, label));
  const more = (any, arrow) => h("p.more", { "aria-hidden": "true" }, any && arrow);
  return h(
    "div.list",
    {},
    title && h("h2", { dir: "auto" }, title),
    more(first > 0, "▲"),
    h("ul", {}, items.slice(first, first + MENU_LINES).map(line)),
    more(first + MENU_LINES < items.length, "▼"),
  );
}

function showJoin(join) {
  $("join").hidden = !join;
  $("unlock").hidden = Boolean(join);
  if (!join) return;
  patch($("qr"), h("img", { src: `/qr.svg?for=${join.code}`, alt: t("QR code to join") }));
  patch($("code"), join.code);
  patch($("url"), join.url.replace("http://", ""));
}

function roll(players, tally) {
  const entry = (player) => {
    const score = tally.find(({ seat }) => seat === player.seat);
    return h(
      "li.player",
      { "data-key": player.seat, is: { lit: player.lamp, idle: player.away || !player.playing } },
      disc(player.seat, player.lamp),
      h("span.who", { dir: "auto" }, nameOf(player)),
      player.away && h("small", {}, t("away")),
      score &&
        h(
          "span.wins",
          { "data-key": score.won, title: t("Won {won} of {played}", score) },
          `★ ${score.won}`,
        ),
    );
  };
  return h("ul.roll", {}, players.map(entry));
}

function legend(screen) {
  const alike = allAlike(screen);
  const keys = screen.keys.filter(({ key }) => !alike || key === "A");
  const hint = (key) =>
    h(
      "span.hint",
      {},
      !alike && key.gesture !== "chord" && h("kbd", {}, key.key),
      h("bdi", {}, wording(key)),
    );
  return h("div.hints", { dir: "ltr" }, keys.map(hint));
}

$("full").hidden = !document.fullscreenEnabled;
$("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
new Link("/ws/tv", { heard: (message) => message.type === "table" && show(message) }).open();
stayAwake();
