// A kiosk's own slide: its owner's logo, title and welcome, over the games on offer.

import { fitted, h, phrase } from "../kit.js";
import { coverArt, soleKey } from "./parts.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Cover, Welcome } from "./data.js" */

const MOST_COVERS = 6;

/** @type {(data: Welcome, context: Context) => Child} */
export function tv({ covers }, context) {
  const call = context.screen.keys[0]?.label;
  return [
    greeting(context),
    h("ul.on-offer", {}, covers.slice(0, MOST_COVERS).map(offer)),
    call && phrase("p.call", call),
  ];
}

/** @type {(data: Welcome, context: Context) => Child} */
export const phone = (_, context) => [greeting(context), soleKey(context)];

/** @param {Cover} cover */
const offer = (cover) =>
  h("li", { "data-key": cover.id }, coverArt(cover), fitted("name", phrase("p", cover.title)));

/** @param {Context} context */
function greeting({ brand }) {
  const { logo = "", title = "", welcome = "" } = brand ?? {};
  const words = [title ? phrase("h2", title) : null, welcome ? phrase("p", welcome) : null];
  return h(
    "div.brand-greeting",
    { is: { both: logo && (title || welcome) } },
    logo ? h("img.logo", { src: logo, alt: "" }) : null,
    title || welcome ? fitted("words", h("div", {}, words)) : null,
  );
}
