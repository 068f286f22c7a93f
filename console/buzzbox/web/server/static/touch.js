// A kiosk's touch screen: the show, and under it a pad for each player, or the visitors' menus.

import { showBrand } from "./brand.js";
import { stayAwake } from "./browser.js";
import { $, on, patch, phrase } from "./dom.js";
import { timeOf } from "./event-time.js";
import { load, Stage } from "./stage.js";
import { TableSound } from "./table-sound.js";
import { TouchPads } from "./touch-pads.js";

/** @import { TablePage } from "./protocol.js" */

const stage = new Stage($("stage"), "tv", { backdrop: document.body });
const sound = new TableSound({ show, autoplay: true });
const pads = new TouchPads($("pads"), arrange);

/** @param {TablePage} page */
function show(page) {
  if (!page.touch) return location.replace("/");
  const { brand, game } = page;
  // The pads have the menus, and nobody here has a key to press.
  const screen = pads.areUp ? { ...page.screen, keys: [], menu: null } : page.screen;
  showBrand(brand);
  patch($("game"), game);
  // Such as whom the rules are waiting for. Between visits, hints are about keys.
  const notice = screen.notice ?? (pads.step === "playing" ? screen.hint : null);
  patch($("notice"), notice && phrase("bdi", notice));
  stage.show({ me: null, players: page.players, screen, table: page, brand, sound: sound.isOn });
}

function arrange() {
  const step = pads.step;
  $("pause").hidden = !pads.mayPause;
  if (document.body.dataset.step === step) return;
  document.body.dataset.step = step;
  if (stage.context?.table) show(stage.context.table);
}

$("show").addEventListener("click", () => pads.touchAnywhere());
on($("show"), "pointerdown", ".option", (option, event) => {
  const options = [...(option.parentElement?.children ?? [])];
  pads.choose(options.indexOf(option), timeOf(event));
});
$("pause").addEventListener("click", () => pads.pause());
addEventListener("pointerup", () => sound.wake());
addEventListener("resize", () => stage.redraw());

// A visitor must find no way to select, zoom, drag, or open the browser's menu.
const refuse = (/** @type {Event} */ event) => event.preventDefault();
for (const type of ["contextmenu", "selectstart", "dragstart", "gesturestart"]) {
  addEventListener(type, refuse);
}
addEventListener("wheel", refuse, { passive: false });
// A keyboard may be one of the box's own seats, and must not press every pad as well.
addEventListener("keydown", (event) => event.key.length === 1 && refuse(event), { capture: true });

$("stage").dataset.scenes?.split(" ").filter(Boolean).forEach(load); // so that no cue waits for one
stayAwake();
