// All that a scene may import. kit.css has the styles, and docs/reference/scenes.md the contract.

import { drawing, h, phrase } from "./dom.js";
import { t } from "./words.js";

export { animal } from "./badges.js";
export { drawing, h, phrase } from "./dom.js";
export { numberPad, padKeyOf, prefersThePad, preferThePad, typeOnThePad } from "./number-pad.js";
export { anyoneOnKeys, badge, colourOf, listed, milliseconds, nameOf, nameTag } from "./players.js";
export { inPoints, signed } from "./players.js";
export { emblem, teamColour, teamTag } from "./teams.js";
export { figures, t, widthOf } from "./words.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./protocol.js").Player} Player */
/** @typedef {import("./stage.js").Context} Context */

/**
 * The attributes of a button that does this action, which must be no race.
 * @param {string} action
 */
export const does = (action) => ({ "data-do": JSON.stringify(action) });

/**
 * The attributes of a button or a form that gives one of the view's answers, stamped. A button
 * acts as it goes down, and sends this `text`. A form sends what is in its text box.
 * @type {(action: string, text?: string) => Attributes}
 */
export const answers = (action, text) => ({ "data-answer": action, "data-text": text });

/**
 * The attributes of a button that chooses this entry of the menu's open list.
 * @param {string} id
 */
export const picks = (id) => ({ "data-pick": JSON.stringify(id) });

/**
 * The attributes of a button that gives this value to the scene's own `tapped`.
 * @param {unknown} value
 */
export const taps = (value) => ({ "data-tap": JSON.stringify(value) });

/**
 * A box whose content is made smaller until it fits. Its style sheet must give it a size.
 * @type {(classes: string, content: Child, attributes?: Attributes) => Element}
 */
export const fitted = (classes, content, attributes = {}) =>
  h(`div.${classes}.fit`, attributes, content);

/**
 * The one line that says what has just happened, and under it, why.
 * @type {(words: string, detail?: string | false | null) => Element}
 */
export const headline = (words, detail) =>
  fitted(
    "headline",
    h("div", { "data-key": words }, phrase("p", words), detail && phrase("p.detail", detail)),
    { role: "status" },
  );

/**
 * One of the seat's three keys, stamped as it goes down. Races must use these.
 * @type {(name: "A" | "B" | "C", content: Child, attributes?: Attributes) => Element}
 */
export const key = (name, content, attributes = {}) =>
  h(
    "button.key",
    { value: name, "data-key": name, ...attributes },
    fitted("cap", h("span", {}, content)),
  );

/**
 * The first key, round, in a box that is all button. Unless it is `live`, it looks asleep.
 * @type {(label: string, live: boolean, attributes?: Attributes) => Element}
 */
export const buzzer = (label, live, attributes = {}) =>
  key("A", phrase("bdi", label), {
    ...attributes,
    is: { buzzer: true, idle: !live, ...attributes.is },
  });

const HEART = drawing(
  "0 0 100 92",
  `<path d="M50 86C20 64 6 48 6 30a23 23 0 0 1 44-10a23 23 0 0 1 44 10c0 18-14 34-44 56z"/>`,
);

/**
 * Lives. With `justLost`, so many of the empty hearts are seen to break.
 * @type {(left: number, of: number, justLost?: number) => Element}
 */
export const hearts = (left, of, justLost = 0) =>
  h(
    "span.hearts",
    { role: "img", "aria-label": t("Lives: {lives}", { lives: left }) },
    Array.from({ length: of }, (_, at) =>
      HEART({ is: { lost: at >= left, breaking: at >= left && at < left + justLost } }),
    ),
  );

export const TICK = drawing(
  "0 0 100 100",
  `<circle class="inked" fill="#66e39a" cx="50" cy="50" r="46"/>
  <path fill="none" stroke="#1b1640" stroke-width="12" stroke-linecap="round" stroke-linejoin="round" d="M28 52l16 16 29-33"/>`,
);

export const CROSS = drawing(
  "0 0 100 100",
  `<circle class="inked" fill="#e8384f" cx="50" cy="50" r="46"/>
  <path stroke="#fff8ec" stroke-width="12" stroke-linecap="round" d="M33 33l34 34m0-34L33 67"/>`,
);

export const CROWN = drawing(
  "0 0 100 76",
  `<path class="inked" fill="#ffc93c" d="M14 68L6 18l25 20L50 6l19 32 25-20-8 50z"/>`,
);

/**
 * What the TV and the phones say when a race has been called off.
 * @param {string} reason
 */
export const noVerdict = (reason) => headline(t("No verdict. Once more!"), reason);

export const HOURGLASS = drawing(
  "0 0 100 100",
  `<g stroke="#1b1640" stroke-width="4" stroke-linejoin="round">
  <path fill="#e3f6ff" d="M27 14h46c0 24-16 28-16 36s16 12 16 36H27c0-24 16-28 16-36S27 38 27 14z"/>
  <path fill="#ffc93c" stroke="none" d="M34 28h32c-4 10-14 14-15 22v18q14 4 17 16H32q3-12 17-16V50c-1-8-11-12-15-22z"/>
  <path fill="#ff7668" d="M20 5h60v10H20zM20 85h60v10H20z"/></g>`,
);
