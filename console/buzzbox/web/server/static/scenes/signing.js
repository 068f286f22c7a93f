// A high score being signed: in a text box on the signer's phone, or letter by letter on keys.

import { badge, drawing, fitted, h, headline, phrase, t, taps } from "../kit.js";
import { cursorList } from "./parts.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Signature } from "./data.js" */

export const showsTheMenu = true;

const INITIALS = 3;
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DOUBLE_TAP_MS = 320; // its second half, meant for the button that led here, signs nothing

const CUP = drawing(
  "0 0 120 130",
  `<g class="inked">
    <path fill="#e8a11c" fill-rule="evenodd" d="M30 18H6v14c0 18 12 30 30 32zm-4 10v22c-7-4-10-10-10-18v-4zM90 18h24v14c0 18-12 30-30 32zm4 10v22c7-4 10-10 10-18v-4z"/>
    <path fill="#e8a11c" d="M52 78h16v14l10 12H42l10-12z"/>
    <path fill="#ffc93c" d="M26 8h68v38a34 36 0 0 1-68 0z"/>
    <rect fill="#8e2c55" x="28" y="104" width="64" height="22" rx="5"/>
    <rect fill="#fff8ec" stroke="none" x="44" y="111" width="32" height="8" rx="3"/>
  </g>
  <path fill="none" stroke="#fff8ec" stroke-width="4" stroke-linecap="round" d="M34 17v16"/>`,
);

/**
 * The cup, with its winner's badge on it.
 * @type {(data: Signature, context: Context) => Element}
 */
const cup = ({ seat }, { player }) => h("div.cup", {}, CUP(), badge(player(seat)));

/** @type {(data: Signature, context: Context) => string} */
const whose = ({ seat }, { player }) => t("A high score for {who}!", { who: player(seat).name });

/** @param {Signature} data */
const standing = ({ contest, place }) =>
  contest && place ? t("{contest}: No. {place} today", { contest, place }) : contest;

/**
 * What has been written so far, and in the next space, the letter under the keys' cursor.
 * @type {(initials: string, next?: string) => Element}
 */
const plaque = (initials, next = "") =>
  h(
    "p.plaque",
    { dir: "ltr" },
    Array.from({ length: INITIALS }, (_, at) => {
      const is = { written: at < initials.length, next: at === initials.length };
      return h(
        "span",
        { is, "data-key": at + (initials[at] ?? "") },
        is.next ? next : initials[at],
      );
    }),
  );

/** @type {(data: Signature, context: Context) => Child} */
export function tv(data, context) {
  const { menu } = context.screen;
  const selected = menu?.items.find((item) => item.selected);
  const letter = selected?.label.match(/^[A-Z]$/)?.[0];
  return [
    headline(whose(data, context), standing(data)),
    h(
      "div.award",
      {},
      cup(data, context),
      h("div.entry", {}, fitted("figure", phrase("p", data.score)), plaque(data.initials, letter)),
      menu ? fitted("entries", cursorList(menu)) : null,
    ),
  ];
}

/** @type {(data: Signature, context: Context) => Child} */
export function phone(data, context) {
  return [headline(data.score, standing(data)), form(data, context), cup(data, context)];
}

/**
 * A touch screen has no keyboard of its own.
 * @type {(data: Signature, context: Context) => Child}
 */
export function pad(data, context) {
  const text = context.local.text ?? "";
  /** @param {string} letter */
  const button = (letter) => h("button.push", { ...taps(letter), "data-repeats": true }, letter);
  const rubOut = { ...taps("rub out"), "data-repeats": true, "aria-label": t("Delete") };
  return [
    headline(whose(data, context), data.problem ?? standing(data)),
    h("div.entry", {}, cup(data, context), plaque(text)),
    h("div.alphabet", { dir: "ltr" }, [...ALPHABET].map(button), h("button.push", rubOut, "⌫")),
    phrase("button.push.primary", text ? t("Sign it") : t("Leave it unsigned"), taps("done")),
  ];
}

/** @type {(key: string, data: Signature, context: Context) => void} */
export function tapped(key, _, { local, send }) {
  local.text ??= "";
  if (key === "rub out") local.text = local.text.slice(0, -1);
  else if (key !== "done") local.text = (local.text + key).slice(0, INITIALS);
  send({ type: "typed", text: local.text, done: key === "done" });
}

/**
 * The box hears of every change, which says that the signer is still there.
 * A patch keeps the first form that was drawn, and with it these listeners.
 * @type {(data: Signature, context: Context) => Element}
 */
function form({ initials, suggestion, problem }, { local, send }) {
  local.cameAtMs ??= performance.now();
  local.text ??= initials || suggestion;
  const box = /** @type {HTMLInputElement} */ (
    h("input", {
      value: local.text,
      placeholder: "···",
      maxlength: INITIALS,
      dir: "ltr",
      lang: "en",
      autocapitalize: "characters",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "done",
      "aria-invalid": String(Boolean(problem)),
      "aria-describedby": "initials-problem",
    })
  );
  /** @param {boolean} done */
  function tell(done) {
    local.text = box.value;
    // While a word is being composed, it may be longer than the box allows.
    send({ type: "typed", text: [...box.value].slice(0, INITIALS + 1).join(""), done });
  }
  const element = h(
    "form.initials",
    {},
    h("label", {}, t("Your initials"), box),
    h(
      "button.push.primary",
      {},
      h("span.if-written", {}, t("Sign it")),
      h("span.if-empty", {}, t("Leave it unsigned")),
    ),
    h("p.problem", { id: "initials-problem", role: "alert" }, problem),
  );
  element.classList.toggle("empty", !local.text);
  box.addEventListener("focus", () => {
    box.select();
    tell(false);
  });
  box.addEventListener("input", () => {
    element.classList.toggle("empty", !box.value);
    tell(false);
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (performance.now() - local.cameAtMs >= DOUBLE_TAP_MS) tell(true);
  });
  return element;
}
