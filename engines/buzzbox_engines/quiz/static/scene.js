// The quiz: a game-show studio on the TV, and on each phone a buzzer or the host's controls.

import { phrase, t } from "/static/kit.js";

import { LIVE_BUZZER, OWL, PADLOCK, TICK, TROPHY } from "./art.js";
import { host } from "./host.js";
import { contestant } from "./phone.js";
import { inPoints } from "./words.js";

export { tv } from "./tv.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data } from "./data.js" */
/** @import { Page } from "./host.js" */

export const rulePictures = {
  host: OWL.asking,
  buzzer: LIVE_BUZZER,
  padlock: PADLOCK,
  tick: TICK,
  trophy: TROPHY,
};

/** @type {(data: Data, context: Context) => Child} */
export function phone(data, context) {
  if (data.controls) return host(data, data.controls, context);
  return data.contestant && contestant(data, data.contestant, context);
}

/**
 * In a team, the header has the player's own share of its score.
 * @type {(data: Data) => Child}
 */
export function status({ contestant: me }) {
  if (!me) return phrase("span", t("You host"));
  const points = inPoints(me.own_points);
  return me.score.team > 0 && phrase("span", t("Your points: {points}", { points }));
}

/** @type {(page: Page, data: Data, context: Context) => void} */
export function tapped(page, _, { local }) {
  local.page = page;
}
