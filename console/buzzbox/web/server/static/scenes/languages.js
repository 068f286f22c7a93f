// A kiosk asks for the language of a visit. Each is named in itself, so no other words are needed.

import { drawing, h, key, phrase } from "../kit.js";
import { KEYS } from "../legend.js";
import { soleKey } from "./parts.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Languages } from "./kiosk-data.js" */

const GLOBE = drawing(
  "0 0 100 100",
  `<circle class="inked" fill="#5cc8ff" cx="50" cy="50" r="46"/>
  <path class="inked" fill="none" d="M50 4c-30 24-30 68 0 92c30-24 30-68 0-92v92M9 33h82M9 67h82"/>`,
);

/** @param {Languages} data */
export function tv({ languages, at, has_a_key_each }) {
  const cards = languages.map(({ code, name }, place) =>
    h(
      "li",
      { lang: code, "aria-current": place === at && "true" },
      phrase("b", name),
      has_a_key_each && h("kbd", {}, KEYS[place]),
    ),
  );
  return [GLOBE(), h("ul", { dir: "ltr" }, cards), h("div.time-left", { "data-key": at })];
}

/** @type {(data: Languages, context: Context) => Child} */
export function phone(data, context) {
  if (!data.has_a_key_each) return [phrase("h2", data.languages[data.at].name), soleKey(context)];
  const keys = data.languages.map(({ code, name }, at) => key(KEYS[at], name, { lang: code }));
  return [GLOBE(), h("div.keys", {}, keys)];
}
