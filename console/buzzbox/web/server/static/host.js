// The host's page: run the game, and look after the box.

import { stayAwake } from "./browser.js";
import { $, $select, h, on, patch, phrase } from "./dom.js";
import { sure } from "./host-asking.js";
import { classesCard } from "./host-classes.js";
import { lessonCard } from "./host-lesson.js";
import { playersCard } from "./host-players.js";
import { showInvitation } from "./players.js";
import { askForThePinIfLocked, Link } from "./socket.js";
import { Stage } from "./stage.js";
import { choices, pickedId } from "./widgets.js";
import { figures, t } from "./words.js";

/** @import { Binding, Extra, FromHost, HostPage } from "./protocol.js" */

const WRONG_BY_MS = 5 * 60 * 1000;
const STAGES = {
  lobby: () => t("Lobby"),
  playing: () => t("Playing"),
  paused: () => t("Paused"),
  done: () => t("Finished"),
};

const link = new Link("/ws/host", {
  heard: (message) => message.type === "host" && show(message),
  lost: askForThePinIfLocked,
});
/** @param {FromHost} message */
const send = (message) => link.send(message);
const cards = [showGame, showJoin, showDate, playersCard(send), classesCard(), lessonCard(send)];
const preview = new Stage($("stage"), "tv", { backdrop: $("preview") });

/** @param {HostPage} message */
function show(message) {
  for (const card of cards) card(message);
}

/** @param {HostPage} page */
function showGame({ screen, table, game, stage, extras, notices, players, lessons }) {
  const isAKiosk = lessons.length === 0; // it never lists the games
  const hadFocus = $("controls").contains(document.activeElement);
  const items = screen.menu?.items;
  patch($("game"), game ?? (screen.menu ? t("Choose a game") : t("Waiting for players")));
  patch($("state"), STAGES[stage]());
  patch(
    $("notices"),
    notices.map((notice) => h("li", {}, notice)),
  );
  $("pause").hidden = stage !== "playing";
  $("empty").hidden = stage !== "lobby" || Boolean(screen.menu) || isAKiosk;
  $("now").classList.toggle("empty", !$("empty").hidden);
  $("preview").hidden = stage === "lobby";
  preview.show({ me: null, players, screen: table, table: null });
  // The host has a button for each meaning, whichever key or hold it takes on the box.
  const keys = screen.keys.filter(
    (key, at, all) => all.findIndex(({ label }) => label === key.label) === at,
  );
  patch(
    $("keys"),
    keys.map((key) => doer(key, `button.act.${key.gesture}`)),
  );
  patch($("menu"), screen.menu?.title && phrase("h3", screen.menu.title), items && choices(items));
  patch($("extras"), stage === "playing" && extras.map(extra)); // a pause's menu has them
  // The button that was pressed has gone: the keyboard carries on from the one that follows it.
  if (hadFocus && document.activeElement === document.body) {
    $("controls").querySelector("button")?.focus({ preventScroll: true });
  }
}

/** @type {(action: Binding | Extra, tag: string) => Element} */
const doer = ({ id, label }, tag) =>
  h(tag, { "data-key": id, "data-do": JSON.stringify(id) }, phrase("bdi", label));

/** @type {(item: Extra) => Element} */
function extra(item) {
  if (!item.items.length) return doer(item, "button");
  return h(
    "details",
    { "data-key": item.label },
    h("summary", {}, item.label),
    h("div.buttons", {}, item.items.map(extra)),
  );
}

/** @param {HostPage} page */
function showJoin({ join, address, addresses }) {
  for (const place of document.querySelectorAll(".joining")) showInvitation(place, join);
  patch(
    $("address"),
    addresses.map((each) => h("option", { "data-key": each }, each)),
  );
  if ($("address") !== document.activeElement) $select("address").value = address;
  $("network").hidden = addresses.length < 2;
}

/** @param {HostPage} page */
function showDate({ date }) {
  const wrong = !(Math.abs(Date.parse(date.replace(" ", "T")) - Date.now()) < WRONG_BY_MS);
  patch($("date"), t("The box's clock says {date}.", { date: figures(date) }));
  $("wrong-date").hidden = !wrong;
}

on($("controls"), "click", "[data-pick]", (button) => send({ type: "pick", id: pickedId(button) }));
on($("controls"), "click", "[data-do]", (button, { detail }) => {
  // The second half of a double click would land on whatever big button came next.
  if (detail < 2 || !button.matches(".act"))
    send({ type: "do", id: JSON.parse(button.dataset.do ?? "") });
});
$("pause").addEventListener("click", () => send({ type: "pause" }));
$("address").addEventListener("change", () =>
  send({ type: "address", address: $select("address").value }),
);
$("set-date").addEventListener("click", () => {
  const now = new Date();
  const day = { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() };
  send({ type: "date", ...day, hour: now.getHours(), minute: now.getMinutes() });
});
$("off").addEventListener("click", async () => {
  if (await sure(t("Switch the box off?"), t("Switch off"))) send({ type: "off" });
});
link.open();
stayAwake();
