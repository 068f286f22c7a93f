// A pupil's own screens in a lesson, which need no reading: their animal, their stars, who is next.

import { animal, figures, fitted, h, key, phrase, t } from "/static/kit.js";

import { ARROW, HAND, PASSING, RISING, STAR, TICK } from "./art.js";

/** @import { Progress, Seated } from "./data.js" */

const MOST_STARS_DRAWN = 20;

/**
 * The button is the pupil's animal, well away from where the last pupil's answers were.
 * @param {Seated} pupil
 */
export function greeting({ name, badge: number, called, here }) {
  const face = animal(number ?? 0);
  return h(
    "div.greeting",
    { "data-key": number },
    called
      ? key("A", [face, HAND()], { "aria-label": t("I'm here") })
      : h("div.face", {}, face, here && TICK()),
    fitted("pupil", h("h2", { dir: "auto" }, name)),
  );
}

/**
 * Two hands hold a tablet out to the animal whose turn is next.
 * @param {number} next
 */
export const passOn = (next) =>
  h("div.pass", {}, PASSING(), ARROW(), animal(next), phrase("p", t("Pass the tablet on")));

/**
 * Only stars are drawn, so a neighbour cannot see how many were missed. No card is empty.
 * @param {Progress} progress
 */
export function ownStars({ badge: number, stars, has_improved }) {
  const drawn = Math.min(Math.max(stars, 1), MOST_STARS_DRAWN);
  return h(
    "div.own-stars",
    { style: { "--columns": stars === 0 ? 1.5 : Math.max(Math.ceil(Math.sqrt(drawn * 1.2)), 3) } },
    animal(number ?? 0),
    h(
      "div.heap",
      { role: "img", "aria-label": t("Your stars") },
      Array.from({ length: drawn }, (_, at) => STAR({ style: { "--delay": `${at * 0.08}s` } })),
    ),
    h(
      "p.total",
      {},
      stars > 0 ? h("b", {}, figures(stars)) : h("b.tried", {}, t("Good try!")),
      has_improved && RISING({ "aria-label": t("You are getting better!") }),
    ),
  );
}

/**
 * How far through their questions a pupil is.
 * @param {Progress} progress
 */
export const trail = ({ done, quota }) =>
  h("span.trail", {
    role: "img",
    "aria-label": t("Questions: {done} of {count}", { done, count: quota }),
    style: { "--share": quota ? done / quota : 1 },
  });
