// The ways of answering on a phone: choices, a text box, and a pad for numbers.

import { answers, figures, fitted, h, padKeyOf, phrase, t, taps } from "/static/kit.js";

import { lengthOf, tile } from "./parts.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Asked, Data } from "./data.js" */

const LONGEST_TEXT = 60;
const LONGEST_NUMBER = 16;
const POINTS = ".,\u066b";

/** @type {(data: Data, asked: Asked, actions: string[], context: Context) => Element} */
export function entry(data, asked, actions, context) {
  if (asked.kind === "text") return textBox(actions[0]);
  if (asked.kind === "number") return pad(actions[0], draftOf(data, context));
  return h(
    `div.options.${lengthOf(asked.choices)}`,
    {},
    asked.choices.map((text, at) => {
      const spent = asked.tried.includes(at);
      return tile("button", at, text, { ...answers(actions[at]), disabled: spent, is: { spent } });
    }),
  );
}

/** @param {string} action */
const textBox = (action) =>
  h(
    "form.typing",
    { ...answers(action), "data-key": action },
    h("input", {
      "aria-label": t("Type your answer"),
      placeholder: t("Type your answer"),
      maxlength: LONGEST_TEXT,
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "send",
      dir: "auto",
    }),
    phrase("button.push.primary", t("Send")),
  );

/**
 * A phone's own number keyboard may have no minus, and would cover the question.
 * @type {(action: string, draft: string) => Element}
 */
function pad(action, draft) {
  /** @type {(key: string, face?: string, label?: string) => Element} */
  const button = (key, face = figures(key), label = undefined) =>
    h(
      "button.push",
      { ...taps(key), "data-key": key, "data-repeats": true, "aria-label": label },
      face,
    );
  /** @param {string} keys */
  const digits = (keys) => [...keys].map((key) => button(key));
  const shown = draft
    ? h("b", { dir: "ltr" }, figures(draft.replace("-", "−")))
    : phrase("p", t("Enter a number"));
  return h(
    "div.guessing",
    {},
    fitted("draft", shown, { role: "status" }),
    h(
      "div.number-pad",
      { role: "group", "aria-label": t("Number pad"), dir: "ltr" },
      [...digits("123"), button("Backspace", "⌫", t("Delete"))],
      [...digits("456"), button("-", "−", t("Minus"))],
      [...digits("789"), button(".", ".", t("Decimal point"))],
      button("0"),
      phrase("button.push.primary", t("Send"), {
        ...answers(action, draft),
        disabled: !isANumber(draft),
      }),
    ),
  );
}

/** @param {string} draft */
const isANumber = (draft) => /\d/.test(draft);

/** @type {(data: Data, context: Context) => string} */
const draftOf = ({ number }, { local }) => (local.number === number ? local.draft : "");

/** @type {(key: string, data: Data, context: Context) => void} */
export function tapped(key, data, context) {
  let draft = draftOf(data, context);
  if (key === "Backspace") draft = draft.slice(0, -1);
  else if (key === "-") draft = draft.startsWith("-") ? draft.slice(1) : `-${draft}`;
  else if (draft.length < LONGEST_NUMBER && !(key === "." && draft.includes("."))) draft += key;
  Object.assign(context.local, { number: data.number, draft });
}

/**
 * A keyboard works the pad.
 * @type {(key: string, data: Data, context: Context) => boolean}
 */
export function typed(key, data, context) {
  const [id] = data.contestant?.answers ?? [];
  const [padKey, text] = [POINTS.includes(key) ? "." : padKeyOf(key), draftOf(data, context)];
  if (!id || !padKey || data.asked?.kind !== "number") return false;
  if (padKey !== "Enter") tapped(padKey, data, context);
  else if (isANumber(text)) context.send({ type: "answer", id, t: performance.now(), text });
  else return false;
  return true;
}
