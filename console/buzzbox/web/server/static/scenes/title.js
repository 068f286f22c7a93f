// A game's title: the countdown, a kiosk's advert, or what a latecomer sees while they wait.

import { figures, fitted, h, nameTag, phrase } from "../kit.js";
import { coverArt, rollOf, soleKey } from "./parts.js";

/** @import { Child, Context, Player } from "../kit.js" */
/** @import { Title } from "./data.js" */

/** @type {(data: Title, context: Context) => Child} */
export function tv(data, { players }) {
  const playing = players.filter(({ playing }) => playing);
  /** @param {Player} player */
  const entry = (player) => h("li.player", { "data-key": player.seat }, nameTag(player));
  return [poster(data), fitted("roll", rollOf(playing, entry))];
}

/** @type {(data: Title, context: Context) => Child} */
export const phone = (data, context) => [poster(data), soleKey(context)];

/** @param {Title} data */
const poster = ({ cover, countdown, note }) =>
  h(
    "div.poster",
    {},
    coverArt(cover),
    fitted(
      "billing",
      h(
        "div",
        {},
        phrase("h2", cover.title),
        phrase("p.pitch", note ?? cover.pitch),
        countdown !== null && h("p.countdown", { "data-key": countdown }, figures(countdown)),
      ),
    ),
  );
