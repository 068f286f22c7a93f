// The host's list of players, in their order of play: name, hide, move, team up and remove.

import { $, drawing, h, on, patch, phrase } from "./dom.js";
import { sure } from "./host-asking.js";
import { hearTheTeamTools, teamChoice, teamTools } from "./host-teams.js";
import { badge, milliseconds } from "./players.js";
import { teamOf, teamTag } from "./teams.js";
import { figures, t } from "./words.js";

/** @import { FromHost, GivenName, HostPage, Player } from "./protocol.js" */

const MOST_LINES = 44; // a class, and the box's own seats

/** @param {string} outline */
const icon = (outline) => drawing("0 0 24 24", `<path d="${outline}"/>`);
const EYE_OUTLINE = "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zm10-2a2 2 0 1 0 .01 0z";
const [EYE, SHUT_EYE] = [icon(EYE_OUTLINE), icon(`${EYE_OUTLINE}M4 21L20 3`)];
const [UP, DOWN] = [icon("M12 20V5m-7 7l7-7 7 7"), icon("M12 4v15m-7-7l7 7 7-7")];
const CROSS = icon("M6 6l12 12M18 6L6 18");

/**
 * @param {(message: FromHost) => void} send
 * @returns {(page: HostPage) => void}
 */
export function playersCard(send) {
  /** @type {HostPage} Undefined until the first message, when there is nothing to press. */
  let latest;
  let [ordering, teaming] = [false, false];
  const search = /** @type {HTMLInputElement} */ ($("search"));

  /** @param {HostPage} page */
  function show(page) {
    const { players, names, band_us, stage } = (latest = page);
    const phones = players.filter(({ kind }) => kind === "phone");
    const mayOrder = stage === "lobby" && phones.length > 1; // phones move between games only
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const mayTeam = (stage === "lobby" || stage === "done") && players.length > 1 && !page.kiosk;
    ordering &&= mayOrder;
    teaming &&= mayTeam;
    /** @param {Player} player */
    function entry(player) {
      const given = names.find(({ seat }) => seat === player.seat);
      const usual = ordering ? arrows(player, phones) : tools(player, given);
      const buttons = teaming ? teamChoice(player, page) : usual;
      const team = player.team > 0 && !teaming && teamTag(teamOf(player.team, page.screen));
      const all = team ? [...buttons, team] : buttons;
      return line(player, keyOf(player, players), given, all, about(player, Boolean(page.drill)));
    }
    search.hidden = players.length <= MOST_LINES;
    const found = search.hidden ? players : matching(search.value, page);
    const count = found.length - MOST_LINES;
    patch(
      $("players"),
      found.slice(0, MOST_LINES).map(entry),
      count > 0 && phrase("li.aside", t("and {count} more", { count })),
    );
    if (ordering && $("players").contains(focused)) focused.focus(); // its line may have moved
    patch($("count"), players.length > 0 && figures(players.length));
    patch($("teams"), teaming && teamTools(page));
    $("teaming").hidden = !mayTeam;
    $("teaming").setAttribute("aria-pressed", String(teaming));
    $("order").hidden = !mayOrder;
    $("order").setAttribute("aria-pressed", String(ordering));
    $("nobody").hidden = players.length > 0;
    patch(
      $("band"),
      t("Presses within {band} ms of each other tie.", { band: milliseconds(band_us, 1) }),
    );
  }

  /** @param {HTMLElement} control */
  const seatOf = (control) => Number(control.closest("li")?.dataset.seat);
  on($("players"), "change", "input", (input) => {
    const name = /** @type {HTMLInputElement} */ (input).value;
    send({ type: "rename", seat: seatOf(input), name });
  });
  on($("players"), "click", "[data-hide]", (button) =>
    send({ type: "hide", seat: seatOf(button), hidden: button.dataset.hide === "true" }),
  );
  on($("players"), "click", "[data-to]", (button) =>
    send({ type: "move", seat: seatOf(button), to: Number(button.dataset.to) }),
  );
  on($("players"), "click", "[data-remove]", async (button) => {
    const [seat, { remove: name = "" }] = [seatOf(button), button.dataset];
    if (await sure(t("Remove {name} from the table?", { name }), t("Remove"))) {
      send({ type: "remove", seat });
    }
  });
  search.addEventListener("input", () => show(latest));
  $("order").addEventListener("click", () => {
    [ordering, teaming] = [!ordering, false];
    show(latest);
  });
  $("teaming").addEventListener("click", () => {
    [ordering, teaming] = [false, !teaming];
    show(latest);
  });
  hearTheTeamTools(send);
  return show;
}

/**
 * Those in whose name, as shown or as typed, these letters come.
 * @type {(letters: string, page: HostPage) => Player[]}
 */
function matching(letters, { players, names }) {
  /** @param {{ name: string }} each */
  const hasThem = ({ name }) => name.toLowerCase().includes(letters.trim().toLowerCase());
  const typed = new Set(names.filter(hasThem).map(({ seat }) => seat));
  return players.filter((player) => hasThem(player) || typed.has(player.seat));
}

/**
 * A line goes by its player's colour and shape, which stay with them when they move. In a crowd
 * those are shared, and the seat tells them apart.
 * @type {(player: Player, players: Player[]) => string}
 */
function keyOf({ colour, shape, seat }, players) {
  const alike = players.filter((each) => each.colour === colour && each.shape === shape);
  return colour + shape + (alike.length > 1 ? seat : "");
}

/** @type {(player: Player, key: string, given: GivenName | undefined, buttons: Element[], note: string) => Element} */
function line(player, key, given, buttons, note) {
  const { seat, name, kind } = player;
  const field = h("input", {
    value: given?.name ?? "",
    placeholder: name,
    "aria-label": t("Rename {name}", { name }),
    dir: "auto",
    maxlength: 40,
    autocomplete: "off",
  });
  return h(
    "li.seated",
    { "data-key": key, "data-seat": seat, is: { veiled: given?.hidden } },
    badge(player),
    kind === "bot" ? h("span.who", {}, name) : field,
    buttons,
    h("small", {}, given?.hidden ? t("Hidden. Everyone sees {name}.", { name }) : note),
  );
}

/** @type {(art: Element, label: string, attributes: Record<string, unknown>) => Element} */
const tool = (art, label, attributes) =>
  h("button.tool", { "aria-label": label, title: label, ...attributes }, art);

/** @type {(player: Player, given: GivenName | undefined) => Element[]} */
function tools({ kind, name: shownName }, given) {
  if (kind === "bot") return [];
  const name = given?.name ?? shownName;
  const hiding = { "data-key": "hide", "data-hide": String(!given?.hidden), disabled: !given };
  return [
    given?.hidden
      ? tool(SHUT_EYE(), t("Show the name {name}", { name }), hiding)
      : tool(EYE(), t("Hide the name {name}", { name }), hiding),
    tool(CROSS(), t("Remove {name}", { name }), { "data-key": "remove", "data-remove": name }),
  ];
}

/**
 * Those on the box's own keys always come first, so a phone changes places only with phones.
 * @type {(player: Player, phones: Player[]) => Element[]}
 */
function arrows(player, phones) {
  const [at, { name }] = [phones.indexOf(player), player];
  /** @type {(way: string, other: Player | undefined) => Record<string, unknown>} */
  const past = (way, other) => ({ "data-key": way, "data-to": other?.seat, disabled: !other });
  if (at < 0) return [];
  return [
    tool(UP(), t("{name} plays earlier", { name }), past("up", phones[at - 1])),
    tool(DOWN(), t("{name} plays later", { name }), past("down", phones[at + 1])),
  ];
}

/** @type {(player: Player, isInADrill: boolean) => string} */
function about({ kind, away, bound_us, is_a_pad }, isInADrill) {
  if (away) return t("Offline: the seat is kept");
  if (kind === "bot") return t("Bot");
  if (kind === "keys") return t("Keys on the box");
  if (is_a_pad) return t("Touch screen");
  if (isInADrill) return t("Tablet");
  if (bound_us === null) return t("Phone");
  return t("Phone, timed to {bound} ms", { bound: `±${milliseconds(bound_us, 1)}` });
}
