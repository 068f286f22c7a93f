// What the keys do now, and whose they are.

import { h, phrase } from "./dom.js";
import { allAlike, wording } from "./legend.js";
import { nameOf } from "./players.js";
import { isolated, t } from "./words.js";

const HOST = 0;
const MOST_NAMED = 3;

export function legend({ screen, holders, players }) {
  const alike = allAlike(screen);
  const keys = screen.keys.filter(({ key }) => !alike || key === "A");
  const owners = keys.map(({ id }) => whose(holders[id], players));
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

function whose(seats, players) {
  const people = players.filter(({ playing, kind }) => playing && kind !== "bot");
  const holding = people.filter(({ seat }) => seats.includes(seat));
  // Translators: These three stand before a key's meaning, and say whose key it is.
  if (!holding.length) return seats.includes(HOST) && t("The host");
  // Not "everyone": in some games it is a fault to press out of turn.
  if (holding.length > 1 && holding.length === people.length) return t("Players' keys");
  if (holding.length > MOST_NAMED) return t("{count} players", { count: holding.length });
  return holding.map(nameOf).map(isolated).join(t(", "));
}
