// The virtual box: the panels' own pixels, and keys that close the mock pins.

import { $, closest, find, findAll, h, patch } from "./dom.js";
import { KEYS } from "./legend.js";
import { colourOf, nameTag } from "./players.js";
import { keyOf, Pressing } from "./pressing.js";
import { askForThePinIfLocked, Link } from "./socket.js";
import { TableSound } from "./table-sound.js";
import { t } from "./words.js";

/** @import { BoxPage, Player } from "./protocol.js" */

const [WIDTH, HEIGHT] = [128, 64];
const GLOW = [155, 231, 255, 255];
const SEAT_KEYS = ["asd", "jkl", "zxc", "bnm", "ert", "uio", "fgh", "789"]; // as in the terminal

new TableSound({});
const link = new Link("/ws/box", {
  heard: (message) => message.type === "box" && show(message),
  lost: askForThePinIfLocked,
});
/** @type {Pick<BoxPage, "panels"> & { layout?: string }} */
let last = { panels: {} };

/** @param {BoxPage} box */
function show(box) {
  const layout = JSON.stringify([box.seats, box.players, document.documentElement.lang]);
  if (layout !== last.layout) {
    patch(
      $("seats"),
      box.players.map((player) => station(player, box.seats[player.seat])),
    );
    last.panels = {}; // a new station's panel is blank
  }
  for (const part of findAll("[data-seat]")) {
    const { seat = "" } = part.dataset;
    const panel = /** @type {HTMLCanvasElement} */ (find(part, "canvas"));
    const lamp = find(part, ".lamp");
    panel.hidden = !(seat in box.panels);
    if (box.panels[seat] && box.panels[seat] !== last.panels[seat]) draw(panel, box.panels[seat]);
    lamp.hidden = !(seat in box.lamps);
    lamp.classList.toggle("lit", Boolean(box.lamps[seat]));
    patch(lamp, box.lamps[seat] ? t("Lamp on") : t("Lamp off"));
  }
  $("piezo").classList.toggle("lit", box.hertz > 0);
  patch(
    $("piezo"),
    box.hertz ? t("{hertz} Hz", { hertz: Math.round(box.hertz) }) : t("Piezo silent"),
  );
  last = { ...box, layout };
}

/**
 * @param {Player} player
 * @param {number} count How many keys it has.
 */
function station(player, count) {
  const { seat } = player;
  /** @type {(key: string, at: number) => Element} */
  const button = (key, at) => {
    const shortcut = SEAT_KEYS[seat - 1]?.[at];
    const label = t("Seat {seat}, key {key}", { seat, key });
    return h(
      "button.key",
      { value: key, "data-shortcut": shortcut, "aria-keyshortcuts": shortcut, "aria-label": label },
      h("span.cap", {}, key),
      h("span", {}, shortcut && h("kbd", { "data-letter": shortcut })),
    );
  };
  const label = t("The panel at seat {seat}", { seat });
  return h(
    "section.station",
    { "data-key": seat, "data-seat": seat, style: colourOf(player) },
    h("header", {}, h("h2", {}, nameTag(player)), h("span.lamp")),
    h("canvas", { width: WIDTH, height: HEIGHT, role: "img", "aria-label": label }),
    h("div.keys", { dir: "ltr" }, KEYS.slice(0, count).map(button)),
  );
}

/**
 * Row by row, eight pixels to a byte, with the high bit on the left.
 * @param {HTMLCanvasElement} canvas
 * @param {string} base64
 */
function draw(canvas, base64) {
  const bytes = atob(base64);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) image.data.set(GLOW, 4 * pixel);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

new Pressing($("bench"), {
  shortcut(character) {
    const wanted = character === "escape" ? "p" : character;
    return findAll(".key").find((key) => key.dataset.shortcut === wanted);
  },
  changed(button, down) {
    const seat = Number(closest(button, "[data-seat]")?.dataset.seat) || 0; // the table is 0
    link.send({ type: "pin", seat, key: keyOf(button), down });
  },
});
// A clicked key must not take the focus, or Space would press it instead of the host key.
$("bench").addEventListener("mousedown", (event) => event.preventDefault());
$("sound").addEventListener("click", ({ detail }) => detail && $("sound").blur());
link.open();
