// The host's card for a night: how it stands, its list, and the ways to skip a game or to end it.

import { $, on, patch, phrase } from "./dom.js";
import { sure } from "./host-asking.js";
import { leaders, listEditor } from "./scenes/night-parts.js";
import { t } from "./words.js";

/** @import { FromHost, HostPage } from "./protocol.js" */
/** @import { Desk } from "./scenes/night-data.js" */

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function nightCard(send) {
  /** @type {Desk | undefined} */
  let desk;

  /** @type {(id: string | null | undefined, question: string, verb: string) => Promise<void>} */
  async function askFirst(id, question, verb) {
    if (id && (await sure(question, verb))) send({ type: "do", id });
  }

  on($("night"), "click", "[data-do]", ({ dataset }) =>
    send({ type: "do", id: JSON.parse(dataset.do ?? "") }),
  );
  $("skip-game").addEventListener("click", () =>
    askFirst(desk?.skip, t("Skip this game? Nobody scores in it."), t("Yes, skip it")),
  );
  $("end-night").addEventListener("click", () =>
    askFirst(desk?.end, t("End the night now, and go to the podium?"), t("Yes, end it")),
  );

  return ({ night, players, screen }) => {
    const wasEditing = desk?.programme.editing;
    desk = /** @type {Desk | undefined} */ (night?.data);
    $("night").hidden = !desk;
    if (!desk) return;
    const { table, programme, minutes_left: minutes, skip } = desk;
    patch($("night-left"), minutes && t("Minutes left: {minutes}", { minutes }));
    patch(
      $("night-table"),
      table.rows.length ? leaders(table, players, true) : phrase("p.aside", t("No points yet")),
    );
    patch($("night-games"), listEditor(programme));
    const isPaused = screen.scene?.name === "pause"; // its menu has both buttons
    $("skip-game").hidden = !skip || isPaused;
    $("end-night").hidden = !minutes || isPaused;
    $("night-list").hidden = !minutes;
    if (programme.editing && !wasEditing) $("night-list").toggleAttribute("open", true);
  };
}
