// The scoreboard that a stream lays over its picture. Between games it shows nothing.

import { $, h, patch } from "./dom.js";
import { badge, colourOf, CROSS, CROWN, TICK } from "./kit.js";
import { sliding } from "./motion.js";
import { Link } from "./socket.js";
import { figures, t } from "./words.js";

/** @import { OverlayPage, OverlayRow } from "./protocol.js" */

const MARKS = { right: TICK, wrong: CROSS, won: CROWN, buzzed: null };

/** @type {Record<string, () => string>} */
const UNITS = {
  points: () => t("Points"),
  lives: () => t("Lives"),
  stars: () => t("Stars"),
  cards: () => t("Cards left"),
  losses: () => t("Rounds lost"),
};

/** @param {OverlayRow} side */
function row(side) {
  const { id, name, score, mark } = side;
  return h(
    `li.${mark ?? "waiting"}`,
    { "data-key": id, "data-move": id, style: colourOf(side) },
    badge(side),
    h("span.who", { dir: "auto" }, name),
    h("span.overlay-mark", {}, mark && MARKS[mark]?.()),
    // A new key makes a new element, which pops.
    score !== null && h("b", { "data-key": `score ${score}`, dir: "ltr" }, figures(score)),
  );
}

/** @param {OverlayPage} page */
function show({ title, unit, rows, more }) {
  $("board").classList.toggle("on", title !== null);
  if (title === null) return; // the last game's rows stay while they fade
  patch($("title"), title);
  patch($("unit"), rows.some(({ score }) => score !== null) ? UNITS[unit]?.() : "");
  sliding($("rows"), () => patch($("rows"), rows.map(row)));
  patch($("more"), `+${figures(more)}`);
  $("more").hidden = more === 0;
}

document.body.classList.toggle("right", new URLSearchParams(location.search).has("right"));
new Link("/ws/overlay", {
  heard: (message) => message.type === "overlay" && show(message),
  lost: () => $("board").classList.remove("on"),
}).open();
