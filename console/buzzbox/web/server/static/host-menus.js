// The host's menus: the games as cards, a game's Start, a pause, and a result with its scores.

import { asAQuestion } from "./host-asking.js";
import { resultsLink } from "./host-results.js";
import { badge, figures, h, listed, nameOf, phrase, picks, t } from "./kit.js";
import { banner, isTheNights } from "./scenes/night-parts.js";
import { buttons, coverArt } from "./scenes/parts.js";
import { ruleList } from "./scenes/rule-cards.js";
import { loaded } from "./stage.js";
import { BACK, view } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { HostPage, Item, Menu, Screen } from "./protocol.js" */
/** @import { Cover, Lobby, Offer, Pause, Results } from "./scenes/data.js" */

/**
 * The game whose entry is open in the lobby.
 * @param {Screen} screen
 */
export const openGame = ({ scene, menu }) =>
  /** @type {Partial<Lobby> | undefined} */ (scene?.data)?.games?.find(
    ({ entry }) => entry === menu?.path[0],
  );

/** @type {(page: HostPage, redraw: () => void) => Child} */
export function menuOf(page, redraw) {
  const { screen } = page;
  const { scene, menu, body } = screen;
  const data = /** @type {Partial<Pause> | undefined} */ (scene?.data);
  const offer = openGame(screen);
  const { cover, cards } = offer ?? data ?? {};
  if (cover && cards && data?.rules && menu?.path.includes(data.rules)) {
    const list = ruleList(cards, cover.icon ? undefined : loaded(cover.id, redraw));
    return [phrase("h3.list-title", menu.title ?? ""), list, buttons(menu.items.slice(-1), {})];
  }
  if (offer && menu?.path.length === 1) return opened(offer, menu.items);
  if (scene?.name === "lobby") return lobby(/** @type {Lobby} */ (scene.data), menu);
  if (!menu) return null;
  // The night's own card has the rest of these two menus.
  if (scene?.name === "night-list" && !menu.path.length) return main(menu.items[0]);
  if (scene?.name === "night-finale") return main(menu.items[menu.items.length - 1]);
  if (menu.path.length && scene?.name !== "signing") return list(menu);
  if (scene?.name === "results")
    return results(/** @type {Results} */ (scene.data), menu.items, page);
  if (scene?.name === "pause") return [main(menu.items[0]), small(menu.items.slice(1))];
  if (scene?.name === "signing") return small(menu.items);
  return [body.length > 1 && view(body.slice(1)), list(menu)]; // the first is the card's title
}

/** @param {Item} item */
const main = (item) => buttons([{ ...item, preview: [] }], { primary: item.id });

/** @param {Item[]} items */
const small = (items) =>
  items.length > 0 &&
  h(
    "div.lesser",
    {},
    buttons(
      items.map((item) => ({ ...item, preview: [] })),
      {},
    ),
  );

/** @param {Menu} menu */
function list({ title, items }) {
  const isNoOrYes = items.length === 2 && items[0].id === BACK;
  const heading = title && phrase("h3.list-title", isNoOrYes ? asAQuestion(title) : title);
  return [heading, buttons(items, {})];
}

/**
 * With nobody at the table there is no menu, and the cards only show what there is to play.
 * @type {(data: Lobby, menu: Menu | null) => Child}
 */
function lobby({ games, night }, menu) {
  if (menu?.path.length) return list(menu);
  const items = (menu?.items ?? []).filter(({ id }) => !isTheNights(night, id));
  const isAGame = (/** @type {Item} */ { id }) => games.some(({ entry }) => entry === id);
  const first = items.findIndex(isAGame);
  const urgent = items.slice(0, first); // such as a game that was cut off
  const others = items.slice(first).filter((item) => !isAGame(item));
  const explained = others.filter(({ opens }) => !opens);
  return [
    night && banner(night, { live: true }),
    urgent.length > 0 && buttons(urgent, {}),
    h(
      "div.game-cards",
      {},
      games.map((offer) => card(offer, Boolean(menu))),
    ),
    small(others.filter(({ opens }) => opens)),
    explained.length > 0 && h("div.explained", {}, buttons(explained, {})),
  ];
}

/** @param {Cover} cover */
const howMany = ({ fewest, most }) =>
  fewest === most
    ? t("{count} players", { count: most })
    : t("{fewest}–{most} players", { fewest, most });

/** @type {(offer: Offer, enabled: boolean) => Element} */
function card({ entry, cover, needs }, enabled) {
  return h(
    "button.game-card",
    { "data-key": entry, ...picks(entry), disabled: !enabled, is: { unfit: needs } },
    coverArt(cover),
    phrase("h3", cover.title),
    phrase("p", howMany(cover)),
  );
}

/** @type {(offer: Offer, items: Item[]) => Child} */
function opened({ cover, start }, items) {
  const starts = items.filter(({ id }) => id === start);
  return [
    h(
      "div.chosen-game",
      { "data-key": cover.id },
      coverArt(cover),
      h("div", {}, phrase("p.pitch", cover.pitch), phrase("p.aside", howMany(cover))),
    ),
    buttons(starts, { primary: start }),
    small(items.filter(({ id }) => id !== start)),
  ];
}

const MOST_PLACINGS = 40;

/** @type {(data: Results, items: Item[], page: HostPage) => Child} */
function results(data, [again, ...others], page) {
  const { headline, placings, winners } = data;
  const { players } = page;
  const seated = players.filter(({ seat }) => winners.includes(seat));
  const who = seated.length === winners.length ? listed(seated) : "";
  const won = winners.length === 1 ? t("{who} wins!", { who }) : t("{who} win!", { who });
  const count = placings.length - MOST_PLACINGS;
  const lines = placings.slice(0, MOST_PLACINGS).map(({ who, place, score }) => {
    const player = players.find(({ seat }) => seat === who);
    return h(
      "li",
      {},
      h("b", {}, figures(place)),
      // An opponent that the rules play has a name and no seat, and a player may have left.
      h(
        "span.name-tag",
        {},
        player
          ? [badge(player), nameOf(player)]
          : h("span.who", {}, typeof who === "string" && who),
      ),
      score && phrase("span.score", score),
    );
  });
  return [
    phrase("h3.outcome", who && placings.length > 1 ? won : headline),
    main(again),
    lines.length > 0 && h("ol.placings", {}, lines),
    count > 0 && phrase("p.aside", t("and {count} more", { count })),
    small(others),
    resultsLink(data, page),
  ];
}
