// The host's menus: the games as cards, a game's Start, a pause, and a result with its scores.

import { badge, figures, h, nameOf, phrase, picks, t } from "./kit.js";
import { buttons, coverArt } from "./scenes/parts.js";
import { view } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { HostPage, Item, Menu, Player } from "./protocol.js" */
/** @import { Lobby, Offer, Results } from "./scenes/data.js" */

/** @type {(page: HostPage) => Child} */
export function menuOf({ screen: { scene, menu, body }, players }) {
  if (scene?.name === "lobby") return lobby(/** @type {Lobby} */ (scene.data), menu);
  if (!menu) return null;
  if (menu.path.length && scene?.name !== "signing") return list(menu);
  if (scene?.name === "results")
    return results(/** @type {Results} */ (scene.data), menu.items, players);
  if (scene?.name === "pause") return [main(menu.items[0]), small(menu.items.slice(1))];
  if (scene?.name === "signing") return small(menu.items);
  return [body.length > 0 && view(body), list(menu)];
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
const list = ({ title, items }) => [title && phrase("h3.list-title", title), buttons(items, {})];

/**
 * With nobody at the table there is no menu, and the cards only show what there is to play.
 * @type {(data: Lobby, menu: Menu | null) => Child}
 */
function lobby({ games }, menu) {
  const open = games.find(({ entry }) => entry === menu?.path[0]);
  if (open && menu?.path.length === 1) return opened(open, menu.items);
  if (menu?.path.length) return list(menu);
  const items = menu?.items ?? [];
  const isAGame = (/** @type {Item} */ { id }) => games.some(({ entry }) => entry === id);
  const first = items.findIndex(isAGame);
  const urgent = items.slice(0, first); // such as a game that was cut off
  return [
    urgent.length > 0 && buttons(urgent, {}),
    h(
      "div.game-cards",
      {},
      games.map((offer) => card(offer, Boolean(menu))),
    ),
    small(items.slice(first).filter((item) => !isAGame(item))),
  ];
}

/** @type {(offer: Offer, enabled: boolean) => Element} */
function card({ entry, cover, needs }, enabled) {
  const { fewest, most } = cover;
  const howMany =
    fewest === most
      ? t("{count} players", { count: most })
      : t("{fewest}–{most} players", { fewest, most });
  return h(
    "button.game-card",
    { "data-key": entry, ...picks(entry), disabled: !enabled, is: { unfit: needs } },
    coverArt(cover),
    phrase("h3", cover.title),
    phrase("p", howMany),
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
      h("div", {}, phrase("h3", cover.title), phrase("p.pitch", cover.pitch)),
    ),
    buttons(starts, { primary: start }),
    small(items.filter(({ id }) => id !== start)),
  ];
}

/** @type {(data: Results, items: Item[], players: Player[]) => Child} */
function results({ headline, placings }, [again, ...others], players) {
  const lines = placings.map(({ who, place, score }) => {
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
    phrase("h3.outcome", headline),
    main(again),
    lines.length > 0 && h("ol.placings", {}, lines),
    small(others),
  ];
}
