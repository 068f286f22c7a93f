// A phone's own menu: the rules, its buzzer and sound, pause and leave. The browser's Back opens and
// closes it, once it has closed any list of the box's.

import { kept } from "./browser.js";
import { buzzerButton, buzzerGrid } from "./buzzers.js";
import { $, h, on, patch, phrase } from "./dom.js";
import { ruleList } from "./scenes/rule-cards.js";
import { loaded } from "./stage.js";
import { BACK } from "./widgets.js";
import { t } from "./words.js";

/** @import { FromPhone, SeatPage } from "./protocol.js" */
/** @import { SeatSound } from "./seat-sound.js" */
/** @import { Lobby, Offer } from "./scenes/data.js" */
/** @typedef {"closed" | "menu" | "rules" | "buzzers" | "leaving"} Part */

/**
 * Gives the function that brings the menu up to date.
 * @param {(message: FromPhone) => void} send
 * @param {SeatSound} sound
 * @returns {(page: SeatPage) => void}
 */
export function seatMenu(send, sound) {
  /** @type {SeatPage | undefined} */
  let page;
  /** @type {Part} */
  let open = "closed";
  let game = ""; // whose rules are on show

  /** @param {Part} part */
  function turnTo(part) {
    // The box waits a while for whoever is reading.
    if ((open === "rules") !== (part === "rules"))
      send({ type: "reading", open: part === "rules" });
    open = part;
    draw();
    $("sheet").scrollTop = 0;
    if (part === "closed")
      $("open-menu").blur(); // or the space bar would open it, and not buzz
    else $("sheet").focus();
  }

  function draw() {
    $("sheet").hidden = open === "closed";
    $("stage").classList.toggle("covered", open !== "closed");
    $("open-menu").setAttribute("aria-expanded", String(open !== "closed"));
    if (!page || open === "closed") return;
    const shown = page;
    const content = {
      menu: () => menu(shown, sound.isOn),
      rules: () => rules(game, shown, draw),
      buzzers: () => buzzers(shown),
      leaving,
    }[open]();
    patch($("sheet"), h("div.choices", { "data-key": open }, content));
  }

  $("open-menu").addEventListener("click", () => turnTo(open === "closed" ? "menu" : "closed"));
  on($("play"), "click", "[data-rules]", ({ dataset }) => {
    game = dataset.rules ?? "";
    turnTo("rules");
  });
  on($("sheet"), "click", "[data-then]", ({ dataset: { then, send: type } }) => {
    if (type === "pause" || type === "leave") send({ type });
    turnTo(/** @type {Part} */ (then));
  });
  on($("play"), "click", "[data-buzzers]", () => {
    sound.refresh();
    turnTo("buzzers");
  });
  on($("sheet"), "click", "[data-buzzer]", ({ dataset: { buzzer: name = "" } }) => {
    kept.buzzer = name;
    send({ type: "buzzer", name });
    sound.preview(name);
  });
  on($("sheet"), "click", "[role=switch]", () => {
    sound.toggle();
    draw();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && turnTo("closed"));

  // Back uses up a spare entry of the history. Browsers skip one that was made without a touch.
  const keepASpare = () => !$("play").hidden && !history.state && history.pushState("spare", "");
  for (const type of ["click", "pointerup", "keydown"]) addEventListener(type, keepASpare);
  addEventListener("popstate", () => {
    if ($("play").hidden) return;
    keepASpare();
    if (page?.lesson) return;
    const list = open === "closed" && page?.screen.menu;
    if (list && list.path.length) send({ type: "pick", id: BACK });
    else turnTo(open === "closed" ? "menu" : "closed");
  });

  return (newest) => {
    // The game has moved on, and whoever is reading must not miss it.
    const moved = page && page.screen.scene?.name !== newest.screen.scene?.name;
    if (!page) keepASpare();
    page = newest;
    $("open-menu").hidden = Boolean(page.lesson);
    if (moved && open !== "closed") turnTo("closed");
    else draw();
  };
}

/** @type {(label: string, attributes: Record<string, unknown>) => Element} */
const button = (label, attributes) =>
  h("button.choice", { "data-key": label, ...attributes }, label);

/** @type {(page: SeatPage, soundIsOn: boolean) => (Element | false)[]} */
function menu({ screen: { scene }, game, may_pause, may_leave, buzzer }, soundIsOn) {
  const cover = /** @type {any} */ (scene?.data)?.cover;
  const id = cover?.id ?? scene?.name.match(/^games\/(.*)/)?.[1];
  return [
    phrase("h2", game ?? "Buzzbox"),
    button(game ? t("Back to the game") : t("Back to the lobby"), {
      "data-then": "closed",
      is: { primary: true },
    }),
    button(t("How to play"), { "data-rules": id ?? "" }),
    button(t("Pause"), { "data-then": "closed", "data-send": "pause", disabled: !may_pause }),
    may_pause && h("p", {}, t("While others are playing, two of you must ask for a pause.")),
    buzzerButton(buzzer),
    button(t("Sound and vibration"), { role: "switch", "aria-checked": String(soundIsOn) }),
    may_leave && button(t("Leave"), { "data-then": "leaving", is: { danger: true } }),
  ];
}

/** @param {SeatPage} page */
const buzzers = ({ buzzer }) => [
  h("h2", {}, t("Choose your buzzer")),
  buzzerGrid(buzzer),
  button(t("That’s my buzzer"), { "data-then": "closed", is: { primary: true } }),
];

const leaving = () => [
  h("h2", {}, t("Leave the table?")),
  h("p", {}, t("Your name and your wins will be forgotten.")),
  button(t("Stay"), { "data-then": "closed", is: { primary: true } }),
  button(t("Leave"), { "data-then": "closed", "data-send": "leave", is: { danger: true } }),
];

/** @type {(game: string, page: SeatPage, redraw: () => void) => Element[]} */
function rules(game, page, redraw) {
  const data = /** @type {Partial<Lobby & Offer> | undefined} */ (page.screen.scene?.data);
  const offer = data?.games?.find(({ cover }) => cover.id === game) ?? data;
  const scene = game && !offer?.cover?.icon ? loaded(game, redraw) : undefined;
  const cards = ruleList(offer?.cards ?? page.rules, scene);
  return [
    h("h2", {}, t("How to play")),
    ...(cards.length ? cards : [h("p", {}, t("Open a game in the lobby to read its rules."))]),
    button(t("Got it"), { "data-then": "closed", is: { primary: true } }),
  ];
}
