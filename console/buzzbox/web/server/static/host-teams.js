// The host's tools for teams: shuffle, dissolve, name, and move a player.

import { $, h, on, phrase } from "./dom.js";
import { emblem, inTeams } from "./teams.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { FromHost, HostPage, Player } from "./protocol.js" */

/** @param {(message: FromHost) => void} send */
export function hearTheTeamTools(send) {
  /** @param {HTMLElement} control */
  const valueOf = (control) => /** @type {HTMLInputElement} */ (control).value;
  on($("teams"), "click", "button", (button) =>
    send({ type: "shuffle", count: Number(valueOf(button)) }),
  );
  on($("teams"), "change", "input", (input) =>
    send({ type: "name_team", team: Number(input.dataset.team), name: valueOf(input) }),
  );
  on($("players"), "change", "select", (select) => {
    const seat = Number(select.closest("li")?.dataset.seat);
    send({ type: "team", seat, team: Number(valueOf(select)) });
  });
}

/** @type {(page: HostPage) => Child} */
export function teamTools({ players, screen }) {
  const teams = inTeams(players, screen);
  const people = players.filter(({ kind, away }) => kind !== "bot" && !away).length;
  const most = Math.min(Math.max(people >> 1, 2), screen.teams.length);
  const counts = Array.from({ length: most - 1 }, (_, at) => at + 2);
  return [
    phrase("p.aside", t("Shuffle everyone, or choose each player's team below.")),
    h(
      "div.host-buttons",
      {},
      counts.map((count) => h("button", { value: count }, t("{count} teams", { count }))),
      teams.length > 0 && h("button", { value: 0, "data-key": "none" }, t("No teams")),
    ),
    teams.map(({ number, name }) =>
      h(
        "div.team-name",
        { "data-key": number },
        emblem(number),
        h("input", {
          value: name,
          "data-team": number,
          "aria-label": t("Rename {name}", { name }),
          dir: "auto",
          maxlength: 40,
          autocomplete: "off",
        }),
      ),
    ),
  ];
}

/** @type {(player: Player, page: HostPage) => Element[]} */
export function teamChoice({ kind, name, team }, { screen }) {
  if (kind === "bot") return [];
  const options = [t("No team"), ...screen.teams].map((label, value) =>
    h("option", { value, selected: value === team }, label),
  );
  return [h("select", { value: team, "aria-label": t("The team of {name}", { name }) }, options)];
}
