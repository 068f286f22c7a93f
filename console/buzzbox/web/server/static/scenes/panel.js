// Draws a view's widgets, menu and keys, for whatever has no scene of its own.

import { fitted, h, key, numberPad, padKeyOf, phrase, t, typeOnThePad } from "../kit.js";
import { allAlike, isPlain, KEYS, wording } from "../legend.js";
import { choices, view } from "../widgets.js";
import { cursorList } from "./parts.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { Binding, Screen, Widget } from "../protocol.js" */

export const showsTheMenu = true;

/** @type {(data: unknown, context: Pick<Context, "screen" | "players">) => Child} */
export function tv(_, { screen: { body, menu, inverted, lamp }, players }) {
  const selected = menu?.items.find((item) => item.selected);
  const listed = menu && (!menu.inline || menu.path.length > 0);
  let widgets = listed && selected?.preview.length ? selected.preview : body;
  widgets = widgets.map((each) => (each.kind === "name" && each.hidden ? whyHidden() : each));
  if (!listed && selected)
    widgets = [...widgets, { kind: "text", size: "normal", text: selected.label }];
  return h(
    "div.board",
    { is: { inverted, lit: lamp } },
    listed &&
      fitted("entries", h("div", {}, menu.title && phrase("h2", menu.title), cursorList(menu))),
    widgets.length > 0 && fitted("widgets", view(widgets, { menu, players })),
  );
}

/** @returns {Widget} */
const whyHidden = () => ({
  kind: "text",
  size: "small",
  text: t("Unlock this screen to show the pupils' names."),
});

/** @type {(data: unknown, context: Context) => Child} */
export function phone(_, context) {
  const { screen, players, local } = context;
  const { body, menu, inverted, lamp, number_pad } = screen;
  // Between rounds the keys stay where they were, so a thumb can wait over its key.
  if (screen.keys.length) local.keys = allAlike(screen) ? ["A"] : KEYS;
  else if (menu || number_pad) local.keys = [];
  return [
    body.length > 0 &&
      h(
        "div.board",
        { is: { inverted, lit: lamp }, role: "status" },
        fitted("widgets", view(body, { players })),
      ),
    menu &&
      h(
        "div.scrolls",
        { "data-key": menu.path.join() },
        menu.title && phrase("h2", menu.title),
        choices(menu.items),
      ),
    number_pad && numberPad(context, JSON.stringify(body), true),
    local.keys?.length > 0 && keys(local.keys, screen),
  ];
}

/** @type {(names: Binding["key"][], screen: Screen) => Element} */
function keys(names, screen) {
  /** @param {Binding["key"]} name */
  function one(name) {
    const own = screen.keys.filter(({ key, partner }) => key === name || partner === name);
    const labels = own.map((each) => {
      const words = each.partner ? t("two keys: {label}", { label: each.label }) : wording(each);
      return phrase(isPlain(each) ? "bdi" : "small", words);
    });
    const is = { buzzer: names.length === 1, idle: !own.length };
    return key(name, labels, { is, "data-repeats": true, "aria-label": !own.length && t("Wait") });
  }
  return h("div.keys", { dir: "ltr", is: { sole: names.length === 1 } }, names.map(one));
}

/** @type {(value: { pad: string }, data: unknown, context: Context) => void} */
export const tapped = ({ pad }, _, context) => void typeOnThePad(context, pad);

/** @type {(key: string, data: unknown, context: Context) => boolean} */
export function typed(key, _, context) {
  const pad = context.screen.number_pad && padKeyOf(key);
  return Boolean(pad && typeOnThePad(context, pad));
}

export { plainKeys as pad } from "./touch.js";
