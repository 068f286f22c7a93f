// A phone as a seat. It shows what the box says, and never guesses at a verdict.

import { stayAwake } from "./browser.js";
import { $, patch, phrase } from "./dom.js";
import { nameTag } from "./players.js";
import { takeASeat } from "./seat-join.js";
import { seatMenu } from "./seat-menu.js";
import { Stage } from "./stage.js";
import { listenForTouches } from "./touching.js";

/** @import { SeatPage } from "./protocol.js" */

const send = takeASeat(show);
const stage = new Stage($("stage"), "phone", { backdrop: $("play"), send, drawing: showStatus });
const showMenu = seatMenu(send);

/** @param {SeatPage} page */
function show(page) {
  const { screen, me, players } = page;
  const notice = screen.notice ?? screen.hint;
  $("play").style.setProperty("--player", me.colour);
  patch($("me"), nameTag(me));
  patch($("notice"), notice && phrase("bdi", notice));
  $("notice").classList.toggle("trouble", Boolean(screen.notice));
  stage.show({ me, players, screen, table: null });
  showMenu(page);
}

function showStatus() {
  patch($("status"), stage.context && stage.scene.status?.(stage.data, stage.context));
}

listenForTouches(stage, send);
stayAwake();
