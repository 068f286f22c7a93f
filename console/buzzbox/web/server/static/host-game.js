// The top of the host's page: whatever the host has to do now, and what the TV is showing.

import { showBrand } from "./brand.js";
import { $, drawing, h, on, patch, phrase } from "./dom.js";
import { asAQuestion, sure } from "./host-asking.js";
import { menuOf, openGame } from "./host-menus.js";
import { badge } from "./players.js";
import { Stage } from "./stage.js";
import { showTip } from "./tip.js";
import { BACK, pickedId } from "./widgets.js";
import { t } from "./words.js";

/** @import { Binding, Extra, FromHost, HostPage, Widget } from "./protocol.js" */

const DEAF_MS = 320; // to a finger, after the buttons have changed under it
const DOUBLE_TAP_PX = 40;
const STAGES = {
  lobby: () => t("Lobby"),
  playing: () => t("Playing"),
  paused: () => t("Paused"),
  done: () => t("Finished"),
};
const TICK = drawing("0 0 24 24", `<path d="M4 13l5.5 5.5L20 6"/>`);
const CROSS = drawing("0 0 24 24", `<path d="M5 5l14 14M19 5L5 19"/>`);

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function gameCard(send) {
  const preview = new Stage($("stage"), "tv", { backdrop: $("preview") });
  // A scene that has controls of its own for the host draws them in place of the view's keys.
  /** @type {Stage} */
  const desk = new Stage($("desk"), "host", {
    backdrop: document.createElement("div"),
    drawing: () => $("controls").classList.toggle("with-desk", Boolean(desk.scene.host)),
  });
  /** @type {HostPage} */
  let latest;
  let offered = "";
  let clicked = { id: "", atMs: -Infinity, x: 0, y: 0 };
  /** @type {number | undefined} */
  let deafness;

  // The scene is laid out at a TV's size and then shrunk whole, so that it breaks its lines alike.
  new ResizeObserver(() => {
    const scale = $("preview").clientWidth / $("screen").offsetWidth;
    if (scale) $("screen").style.transform = `scale(${scale})`;
  }).observe($("preview"));
  on($("now"), "click", "#menu [data-pick]", (button, event) => {
    const id = pickedId(button);
    if (isMeant(id, event)) send({ type: "pick", id });
  });
  on($("now"), "click", "[data-do]", async ({ dataset, textContent }, event) => {
    const id = JSON.parse(dataset.do ?? "");
    if (!isMeant(id, event)) return;
    if (!dataset.yes || (await sure(asAQuestion(textContent ?? ""), dataset.yes)))
      send({ type: "do", id });
  });
  $("pause").addEventListener("click", () => send({ type: "pause" }));

  /**
   * A double click's second half counts only if its button means what it did: a second Undo does not.
   * @type {(id: string, event: Event) => boolean}
   */
  function isMeant(id, event) {
    const { detail, timeStamp: atMs, clientX: x, clientY: y } = /** @type {MouseEvent} */ (event);
    const near = Math.hypot(x - clicked.x, y - clicked.y) < DOUBLE_TAP_PX;
    const doubled = detail > 1 || (detail > 0 && near && atMs - clicked.atMs < DEAF_MS);
    if (doubled && id !== clicked.id) return false;
    clicked = { id, atMs, x, y };
    return true;
  }

  /**
   * The second half of a double tap would land on whatever came next, such as a game's Start.
   * @param {HostPage} page
   */
  function ignoreTapsMeantForOthers({ stage, screen: { keys, menu } }) {
    const before = offered;
    offered = JSON.stringify([stage, keys.map(({ id }) => id), menu?.path]);
    if (!before || before === offered) return;
    $("controls").classList.add("deaf");
    clearTimeout(deafness);
    deafness = setTimeout(() => $("controls").classList.remove("deaf"), DEAF_MS);
  }

  /** @param {HostPage} page */
  function show(page) {
    latest = page;
    const { screen, table, stage, players, kiosk } = page;
    const hadFocus = $("controls").contains(document.activeElement);
    const inTheLobby = table.scene?.name === "lobby";
    patch($("game"), titleOf(page));
    patch($("state"), STAGES[stage]());
    patch(
      $("notices"),
      [...page.notices, page.screen.hint].map((notice) => notice && h("li", {}, notice)),
    );
    $("now").dataset.stage = stage;
    document.body.classList.toggle("nobody-here", inTheLobby && !screen.menu);
    $("pause").hidden = stage !== "playing";
    $("state").hidden = (kiosk || Boolean(page.night)) && stage === "lobby";
    $("preview").hidden = inTheLobby || table.scene?.name === "night-list";
    const brand = page.owner?.brand ?? null;
    showBrand(brand, $("preview"));
    preview.show({ me: null, players, screen: table, table: null, brand });
    desk.show({ me: null, players, screen, table: null });
    ignoreTapsMeantForOthers(page);
    showKeys(page);
    showTip(screen.practice);
    patch(
      $("menu"),
      menuOf(page, () => show(latest)),
    );
    patch($("extras"), stage === "playing" && extrasOf(page).map(extra)); // a pause's menu has them
    // The button that was pressed has gone: the keyboard carries on from the one that follows it.
    if (hadFocus && document.activeElement === document.body) {
      $("controls").querySelector("button")?.focus({ preventScroll: true });
    }
  }
  return show;
}

/** @param {HostPage} page */
function titleOf({ game, screen, kiosk }) {
  if (game) return game;
  if (screen.scene?.name === "night-finale") return t("The night is over");
  if (screen.scene?.name !== "lobby")
    return firstWords(screen.body) ?? (kiosk ? t("The kiosk runs by itself") : t("Service"));
  if (!screen.menu) return t("Waiting for players");
  return openGame(screen)?.cover.title ?? t("Choose a game");
}

/**
 * The host has a button for each meaning, whichever key or hold it takes on the box.
 * @param {HostPage} page
 */
function showKeys({ screen: { keys, body, finish }, extras, stage, players, kiosk, drill }) {
  // In a drill, Away and Move on are beside each pupil.
  const unnamed = keys.filter(({ id }) => !(drill && /^(away|skip):/.test(id)));
  const distinct = unnamed.filter((key) => unnamed.find((k) => k.label === key.label) === key);
  const isAVerdict = distinct.length === 2 && Boolean(finish);
  /** @param {Binding} key */
  const button = ({ id, label, gesture }) =>
    h(
      "button.act.push",
      { "data-key": id, "data-do": JSON.stringify(id), is: { grave: gesture === "hold" } },
      isAVerdict && (gesture === "hold" ? CROSS() : TICK()),
      phrase("bdi", label),
    );
  patch($("keys"), distinct.map(button));
  // A game that needs a host keeps the buttons' room between them, so that nothing jumps.
  const isHosted = stage === "playing" && !kiosk && extras.length > 0;
  const seat = finish?.lanes.find(({ marked }) => marked)?.seat;
  const who = players.find((player) => player.seat === seat);
  const words = isAVerdict && who ? t("{who} is answering", { who: who.name }) : firstWords(body);
  $("controls").classList.toggle("hosted", isHosted);
  $("controls").classList.toggle("teaching", Boolean(drill)); // progress matters more
  patch($("moment"), isHosted && [who && badge(who), words && phrase("span", words)]);
}

/** @type {(widgets: Widget[]) => string | undefined} */
const firstWords = (widgets) =>
  widgets
    .map((each) => ("widgets" in each ? firstWords(each.widgets) : "text" in each && each.text))
    .find((words) => words) || undefined;

/** @param {HostPage} page */
const extrasOf = ({ extras }) => extras.filter(({ id }) => !id.startsWith("who-is-away:"));

/** @type {(item: Extra) => Element} */
function extra({ id, label, items }) {
  if (items[0]?.id === BACK) {
    const yes = { "data-do": JSON.stringify(items[1].id), "data-yes": items[1].label };
    return h("button", { "data-key": id, ...yes }, phrase("bdi", label));
  }
  if (!items.length)
    return h("button", { "data-key": id, "data-do": JSON.stringify(id) }, phrase("bdi", label));
  return h(
    "details",
    { "data-key": label },
    h("summary", {}, label),
    h("div.pairs", {}, items.map(extra)),
  );
}
