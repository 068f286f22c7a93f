// The TV: the table's scene, with the join code above it and the keys' meanings below.

import { showBrand } from "./brand.js";
import { stayAwake } from "./browser.js";
import { $, h, patch, phrase } from "./dom.js";
import { fitAll } from "./fit.js";
import { BAR_STEPS, legend } from "./legend.js";
import { addressOf, anyoneOnKeys, wifiInWords } from "./players.js";
import * as panel from "./scenes/panel.js";
import { load, Stage } from "./stage.js";
import { TableSound } from "./table-sound.js";
import { showTip } from "./tip.js";
import { TvSeat } from "./tv-seat.js";
import { t } from "./words.js";

/** @import { TablePage } from "./protocol.js" */

const stage = new Stage($("stage"), "tv", { backdrop: document.body, drawing: showAround });
const mayTouch = $("stage").hasAttribute("data-may-touch") && location.search !== "?tv";
const seat = $("own-seat") ? new TvSeat(seatChanged) : null;
const seatOffer = () => seat?.offer() ?? null;
const sound = new TableSound({ show, autoplay: true });

function seatChanged() {
  stage.redraw();
  sound.wake(); // the click that took the seat lets the page play
}

/** @param {TablePage} page */
function show(page) {
  const { players, screen, brand } = page;
  if (page.touch && mayTouch) location.replace("/touch");
  showBrand(brand);
  stage.show({ me: null, players, screen, table: page, brand, sound: sound.isOn, seatOffer });
}

function showAround() {
  const page = stage.context?.table;
  if (!page) return;
  const { screen, game, players, join, borrower } = page;
  const inTheLobby = stage.name === "lobby";
  const onKeys = anyoneOnKeys(players);
  const onlyPhones = !onKeys && players.some(({ kind, playing }) => playing && kind === "phone");
  const notice = screen.notice ?? (onlyPhones && inTheLobby ? null : screen.hint);
  patch($("game"), game);
  showTip(screen.practice, { maySkip: false });
  patch($("notice"), notice && phrase("bdi", notice));
  $("notice").classList.toggle("trouble", Boolean(screen.notice));
  patch(
    $("join"),
    join &&
      !inTheLobby && [
        join.wifi && h("span.wifi", {}, t("Wi-Fi"), " ", wifiInWords(join.wifi)),
        t("Join"),
        h("span", { dir: "ltr" }, addressOf(join)),
        h("b.code", {}, join.code),
      ],
  );
  // While nobody has joined, the scene has the offer in the players' place. A game is left clear.
  const isGathering = inTheLobby || stage.name === "night-list";
  const offersBelow = isGathering ? players.length > 0 : stage.name === "pause";
  if (seat) patch($("seat-offer"), offersBelow && seat.offer());
  $("unlock").hidden = Boolean(join) || inTheLobby;
  patch($("legend"), !onlyPhones && screen.keys.length > 0 && legend(page));
  $("legend").style.setProperty("--bar", String(screen.bar / BAR_STEPS));
  // Whoever plays on keys must see their cursor, and with no panel of their own, their cards.
  const unseen =
    stage.scene !== panel && (borrower || (onKeys && screen.menu && !stage.scene.showsTheMenu));
  document.body.classList.toggle("with-inset", Boolean(unseen));
  patch($("inset"), unseen ? panel.tv(null, page) : null);
  for (const id of ["inset", "foot"]) fitAll($(id));
}

/* eslint-disable oldest/scripts -- the button is hidden where there is no full screen */
$("full").hidden = !document.fullscreenEnabled;
$("full").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
/* eslint-enable oldest/scripts */
addEventListener("resize", () => stage.redraw());
$("stage").dataset.scenes?.split(" ").filter(Boolean).forEach(load); // so that no cue waits for one
stayAwake();
