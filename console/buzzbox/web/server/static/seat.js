// A phone as a seat. It shows what the box says, and never guesses at a verdict.

import { kept, stayAwake } from "./browser.js";
import { showBrand } from "./brand.js";
import { BUZZERS } from "./buzzers.js";
import { $, on, patch, phrase } from "./dom.js";
import { ignorePalms } from "./palms.js";
import { nameTag } from "./players.js";
import { takeASeat } from "./seat-join.js";
import { seatMenu } from "./seat-menu.js";
import { SeatSound } from "./seat-sound.js";
import { Stage } from "./stage.js";
import { showTip } from "./tip.js";
import { listenForTouches } from "./touching.js";

/** @import { SeatPage } from "./protocol.js" */

const send = takeASeat(show, seated);
const sound = new SeatSound(send, showStage);
const stage = new Stage($("stage"), "phone", { backdrop: $("play"), send, drawing: showStatus });
const showMenu = seatMenu(send, sound);
let hasJustSat = false;
let isInALesson = false;
/** @type {SeatPage | null} */
let endOfTheLesson = null;

function seated() {
  sound.news.startAgain();
  hasJustSat = true;
}

/**
 * Asks for the buzzer that was chosen last time in this browser.
 * @param {SeatPage} page
 */
function bringOwnBuzzer({ buzzer }) {
  const name = kept.buzzer ?? buzzer;
  if (name !== buzzer && name in BUZZERS) send({ type: "buzzer", name });
}

/**
 * A class's tablet keeps its pupil's stars while the teacher is in the box's menus.
 * @param {SeatPage} page
 */
function orTheLessonsEnd(page) {
  const scene = page.screen.scene?.name ?? "lobby";
  if (scene !== "lobby") endOfTheLesson = page.lesson === "over" ? page : null;
  return endOfTheLesson ?? page;
}

/** @param {SeatPage} newest */
function show(newest) {
  const page = orTheLessonsEnd(newest);
  const { screen, me } = page;
  if (hasJustSat) bringOwnBuzzer(page);
  hasJustSat = false;
  isInALesson = Boolean(page.lesson);
  sound.hear(page);
  const notice = page.lesson ? null : (screen.notice ?? screen.hint);
  $("play").style.setProperty("--player", me.colour);
  patch($("me"), nameTag(me));
  patch($("notice"), notice && phrase("bdi", notice));
  $("notice").classList.toggle("trouble", Boolean(screen.notice));
  showBrand(page.brand);
  showStage(page);
  showMenu(page);
  dispatchEvent(new CustomEvent("seated", { detail: page })); // for laptop.js
}

/** @param {SeatPage} page */
function showStage(page) {
  const { screen, me, players, buzzer, brand } = page;
  stage.show({ me, players, screen, table: null, buzzer, brand, voices: sound.voices(page) });
}

function showStatus() {
  showTip(stage.context?.screen.practice ?? null);
  patch($("status"), stage.context && stage.scene.status?.(stage.data, stage.context));
}

on($("tip"), "click", "[data-do]", ({ dataset }) =>
  send({ type: "do", id: JSON.parse(dataset.do ?? "") }),
);
ignorePalms(stage.root, () => isInALesson);
listenForTouches(stage, send, () => sound.tap());
$("play").addEventListener(
  "contextmenu",
  (event) => $("open-menu").hidden && event.preventDefault(),
);
showBrand(JSON.parse($("first-brand").textContent ?? ""));
stayAwake();
