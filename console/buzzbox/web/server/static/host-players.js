// The host's list of players: name, move and remove.

import { $, h, on, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { badge, milliseconds } from "./players.js";
import { t } from "./words.js";

/** @import { FromHost, HostPage, Player } from "./protocol.js" */

/** @typedef {Player | { seat: number }} Place Another phone's seat, or a free one. */

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function playersCard(send) {
  /** @param {HTMLElement} control */
  const seatOf = (control) => Number(control.closest("li")?.dataset.key);
  on($("players"), "change", "input", (input) => {
    const name = /** @type {HTMLInputElement} */ (input).value;
    send({ type: "rename", seat: seatOf(input), name });
  });
  on($("players"), "change", "select", (control) => {
    const select = /** @type {HTMLSelectElement} */ (control);
    if (select.value) send({ type: "move", seat: seatOf(select), to: Number(select.value) });
    select.value = "";
  });
  on($("players"), "click", "button", async (button) => {
    const [seat, { name = "" }] = [seatOf(button), button.dataset];
    if (await sure(t("Remove {name} from the table?", { name }), t("Remove"))) {
      send({ type: "remove", seat });
    }
  });
  return ({ players, free_seats, band_us, stage }) => {
    // Phones move between games only. One that moves to another's seat swaps with it.
    const phones = players.filter(({ kind }) => kind === "phone");
    const places = stage === "lobby" ? [...phones, ...free_seats.map((seat) => ({ seat }))] : [];
    patch(
      $("players"),
      players.map((player) => entry(player, places)),
    );
    $("nobody").hidden = players.length > 0;
    patch(
      $("band"),
      t("Presses within {band} ms of each other tie.", { band: milliseconds(band_us, 1) }),
    );
  };
}

/**
 * @param {Player} player
 * @param {Place[]} places
 */
function entry(player, places) {
  const { seat, kind } = player;
  const name = player.name;
  /** @param {Place} to */
  const option = (to) =>
    h(
      "option",
      { value: to.seat, "data-key": to.seat },
      "kind" in to ? t("Swap with {name}", { name: to.name }) : t("Seat {seat}", { seat: to.seat }),
    );
  return h(
    "li.player",
    { "data-key": seat },
    badge(player),
    h("input", {
      value: player.name,
      placeholder: player.name,
      "aria-label": t("Name at seat {seat}", { seat }),
      dir: "auto",
      maxlength: 40,
      autocomplete: "off",
    }),
    kind === "phone" &&
      h(
        "select",
        { "aria-label": t("Move {name}", { name }), disabled: !places.length },
        // Translators: To another seat.
        h("option", { value: "" }, t("Move")),
        places.filter((to) => to.seat !== seat).map(option),
      ),
    kind !== "bot" &&
      h("button.quiet", { "data-name": name, "aria-label": t("Remove {name}", { name }) }, "✕"),
    h("small", {}, about(player)),
  );
}

/** @param {Player} player */
function about({ kind, away, bound_us }) {
  if (away) return t("Offline: the seat is kept");
  if (kind === "bot") return t("Bot");
  if (kind === "keys") return t("Keys on the box");
  if (bound_us === null) return t("Phone");
  return t("Phone, timed to {bound} ms", { bound: `±${milliseconds(bound_us, 1)}` });
}
