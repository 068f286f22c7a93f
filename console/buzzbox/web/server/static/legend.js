// What the keys do now, and whose they are.

import { h, phrase } from "./dom.js";
import { listed } from "./players.js";
import { t } from "./words.js";

/** @import { Binding, Player, Screen, TablePage } from "./protocol.js" */

/** @type {Binding["key"][]} */
export const KEYS = ["A", "B", "C"];
export const BAR_STEPS = 6;
const HOST = 0;

/**
 * Whether one buzzer can stand for all of them. Large labels are a question, even when alike.
 * @param {Screen} screen
 */
export function allAlike({ keys, large_labels }) {
  if (large_labels || keys.some((key) => key.gesture === "chord")) return false;
  const onA = keys.filter((key) => key.key === "A").map(wording);
  return keys.every((key) => onA.includes(wording(key)));
}

/** @param {Binding} binding */
export function wording({ key, label, gesture, partner }) {
  if (gesture === "hold") return t("hold: {label}", { label });
  if (gesture === "chord" && partner)
    return t("{key} + {partner}: {label}", { key, partner, label });
  return label;
}

/** @param {Binding} binding */
export const isPlain = ({ gesture }) => gesture === "press" || gesture === "tap";

/**
 * The TV's line of hints.
 * @param {Pick<TablePage, "screen" | "holders" | "players">} page
 */
export function legend({ screen, holders, players }) {
  const alike = allAlike(screen);
  const keys = screen.keys.filter(({ key }) => !alike || key === "A");
  const owners = keys.map(({ id }) => whose(holders[id], players));
  /** @type {(key: Binding, at: number) => (Element | string | false)[]} */
  const hint = (key, at) => [
    owners[at] && owners[at] !== owners[at - 1] && phrase("span.whose", owners[at]),
    h(
      "span.hint",
      {},
      !alike && key.gesture !== "chord" && h("kbd", {}, key.key),
      phrase("bdi", wording(key)),
    ),
  ];
  // Lettered keys lie as they do on the box. Without letters, it reads as a sentence.
  return h("div.hints", { dir: alike ? null : "ltr" }, keys.map(hint));
}

/**
 * @param {number[]} seats
 * @param {Player[]} players
 */
function whose(seats, players) {
  const people = players.filter(({ playing, kind }) => playing && kind === "keys");
  const holding = people.filter(({ seat }) => seats.includes(seat));
  // Translators: These three stand before a key's meaning, and say whose key it is.
  if (!holding.length) return seats.includes(HOST) && t("The host");
  // Not "everyone": in some games it is a fault to press out of turn.
  if (holding.length > 1 && holding.length === people.length) return t("Players' keys");
  return listed(holding);
}
