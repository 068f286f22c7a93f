// Giving someone who has come back in another browser their own player again.

import { $, h, on, patch, phrase } from "./dom.js";
import { sure } from "./host-asking.js";
import { t } from "./words.js";

/** @import { FromHost, HostPage, Player } from "./protocol.js" */

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function returningCard(send) {
  /** @type {Player[]} */
  let phones = [];
  const [was, now] = ["old-player", "new-player"].map(
    (id) => /** @type {HTMLSelectElement} */ ($(id)),
  );
  /** @param {number} at */
  const nameAt = (at) => phones.find(({ seat }) => seat === at)?.name ?? "";

  /** @type {(seat: number, to: number) => Promise<void>} */
  async function give(seat, to) {
    const question = t(
      "{newcomer} becomes {name}, with their place and points. The old phone is shut out.",
      { newcomer: nameAt(to), name: nameAt(seat) },
    );
    if (await sure(question, t("Give back"))) send({ type: "give", seat, to });
  }

  on($("namesakes"), "click", "button", ({ dataset }) =>
    give(Number(dataset.seat), Number(dataset.to)),
  );
  $("give").addEventListener("click", () => give(Number(was.value), Number(now.value)));

  /** @param {Player} player */
  const option = ({ seat, name }) => h("option", { "data-key": seat, value: seat }, name);
  return ({ players, namesakes }) => {
    phones = players.filter(({ kind }) => kind === "phone");
    const [away, here] = [phones.filter((p) => p.away), phones.filter((p) => !p.away).reverse()];
    patch(was, away.map(option));
    patch(now, here.map(option));
    $("returning").hidden = !away.length || !here.length;
    patch(
      $("namesakes"),
      namesakes.map(({ seat, to }) =>
        h(
          "p.namesake",
          { "data-key": to },
          phrase(
            "span",
            t("Is {newcomer} really {name}?", { newcomer: nameAt(to), name: nameAt(seat) }),
          ),
          h("button.primary", { "data-seat": seat, "data-to": to }, t("Give back")),
        ),
      ),
    );
  };
}
