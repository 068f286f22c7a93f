// The host's page: run the game, and look after the box.

import { stayAwake } from "./browser.js";
import { $, $select, h, on, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { backupCard } from "./host-backup.js";
import { classesCard } from "./host-classes.js";
import { importForm } from "./host-import.js";
import { figuresCard } from "./host-figures.js";
import { kioskCard } from "./host-kiosk.js";
import { gameCard } from "./host-game.js";
import { lessonCard } from "./host-lesson.js";
import { nightCard } from "./host-night.js";
import { packsCard } from "./host-packs.js";
import { playersCard } from "./host-players.js";
import { progressCard } from "./host-progress.js";
import { returningCard } from "./host-returning.js";
import { soundCard } from "./host-sound.js";
import { streamingCard } from "./host-streaming.js";
import { showInvitation } from "./players.js";
import { askForThePinIfLocked, Link } from "./socket.js";
import { figures, t } from "./words.js";

/** @import { FromHost, HostPage } from "./protocol.js" */

const WRONG_BY_MS = 5 * 60 * 1000;

const link = new Link("/ws/host", {
  heard: (message) => message.type === "host" && show(message),
  lost: askForThePinIfLocked,
});
/** @param {FromHost} message */
const send = (message) => link.send(message);
const cards = [
  gameCard(send),
  nightCard(send),
  playersCard(send),
  returningCard(send),
  packsCard(send),
  classesCard(),
  importForm(),
  lessonCard(send),
  progressCard(send),
  soundCard(send),
  streamingCard(),
  kioskCard(),
  figuresCard(),
  backupCard(),
];

/** @param {HostPage} message */
function show(message) {
  for (const card of [...cards, showJoin, showInitials, showDate]) card(message);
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
function showInitials({ initials }) {
  /** @param {string} name */
  const button = (name) =>
    h("button", { "data-key": name, "aria-label": t("Remove {name}", { name }), dir: "ltr" }, name);
  patch($("initials"), initials.map(button));
  $("boards").hidden = initials.length === 0;
}

/** @param {HostPage} page */
function showDate({ date }) {
  const wrong = !(Math.abs(Date.parse(date.replace(" ", "T")) - Date.now()) < WRONG_BY_MS);
  patch($("date"), t("The box's clock says {date}.", { date: figures(date) }));
  $("wrong-date").hidden = !wrong;
}

$("address").addEventListener("change", () =>
  send({ type: "address", address: $select("address").value }),
);
on($("initials"), "click", "button", async ({ dataset: { key: name = "" } }) => {
  const question = t("Take {name} off every board? The scores stay.", { name });
  if (await sure(question, t("Remove"))) send({ type: "unsign", initials: name });
});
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
