// A touch screen's menus, and the plain keys of a pad whose scene draws none.

import { badge, buzzer, does, drawing, figures, fitted, h, key, phrase, t } from "../kit.js";
import { allAlike, isPlain, KEYS, wording } from "../legend.js";
import { buttons, coverArt } from "./parts.js";

/** @import { Child, Context } from "../kit.js" */
/** @import { TouchMenu } from "./kiosk-data.js" */

/** @param {string} path */
const sign = (path) =>
  drawing(
    "0 0 100 100",
    `<path fill="none" stroke="currentColor" stroke-width="11" stroke-linecap="round" stroke-linejoin="round" d="${path}"/>`,
  );

const HAND = drawing(
  "0 0 100 100",
  `<circle cx="44" cy="24" r="19" fill="none" stroke="#ffc93c" stroke-width="6"/>
  <path class="inked" fill="#fff8ec" d="M36 25a8 8 0 0 1 16 0v22l26 7c7 2 9 7 8 13l-5 28H44L21 69c-6-8 4-16 10-9l5 5z"/>`,
);

/** @type {Record<TouchMenu["ways"][0][0], [ReturnType<typeof drawing>, () => string]>} */
const WAYS = {
  "go on": [sign("M30 16v68l54-34z"), () => t("Play on")],
  again: [sign("M82 58a33 33 0 1 1-8-30l9 9M85 14v24H61"), () => t("Play again")],
  sign: [sign("M16 84l6-24 46-46 18 18-46 46zM58 26l16 16"), () => t("Sign a high score")],
  games: [
    sign("M18 18h22v22H18zM60 18h22v22H60zM18 60h22v22H18zM60 60h22v22H60z"),
    () => t("Games"),
  ],
  stop: [sign("M12 50l38-34 38 34M25 42v42h50V42"), () => t("Finish")],
};

// Only a pad is ever given this scene.
export const tv = () => null;
export const phone = tv;

/** @type {(menu: TouchMenu, context: Context) => Child} */
export function pad(menu, context) {
  const { step, games, players, languages, ways, anywhere } = menu;
  if (step === "dark")
    return h("button.curtain", { ...does(anywhere ?? ""), "aria-label": t("Play") }, HAND());
  const question = {
    attract: t("Touch to play"),
    games: t("Pick a game"),
    players: t("How many are playing?"),
  };
  const asked =
    step === "attract" || step === "games" || step === "players" ? question[step] : null;
  return h(
    `div.menu.menu-${step}`,
    { "data-key": step },
    asked &&
      h(
        "div.ask",
        {},
        step === "attract" && HAND(),
        phrase("h2", asked),
        h("div.tongues", { dir: "ltr" }, languages.map(language)),
      ),
    h(
      "div.targets",
      { is: { many: games.length > 4 } },
      games.map(game),
      players.map((each) => group(each, context)),
      ways.map((each, at) => way(each, at === 0 && !players.length)),
    ),
  );
}

/** @param {TouchMenu["games"][0]} game */
const game = ([cover, id]) =>
  h(
    "button.game",
    { ...does(id), "data-key": id },
    coverArt(cover),
    fitted("name", phrase("p", cover.title)),
  );

/** @param {TouchMenu["languages"][0]} language */
function language([{ code, name }, id]) {
  const isOn = String(code === document.documentElement.lang);
  return phrase("button", name, { ...does(id), lang: code, "aria-pressed": isOn });
}

/** @type {(group: TouchMenu["players"][0], context: Context) => Element} */
const group = ([seats, id], { player }) =>
  h(
    "button.push.group",
    { ...does(id), "data-key": id },
    h("b", {}, figures(seats.length)),
    h(
      "span",
      { dir: "ltr" },
      seats.map((seat) => badge(player(seat))),
    ),
  );

/** @type {(way: TouchMenu["ways"][0], primary: boolean) => Element} */
function way([name, id], primary) {
  const [art, label] = WAYS[name];
  const attributes = { ...does(id), "data-key": id, is: { primary } };
  return h("button.push.way", attributes, art(), fitted("name", phrase("p", label())));
}

/** @type {(data: unknown, context: Context) => Child} */
export function plainKeys(_, { screen }) {
  if (screen.menu) return h("div.scrolls", {}, buttons(screen.menu.items, {}));
  /** @param {string} name */
  const label = (name) =>
    screen.keys
      .filter((each) => each.key === name)
      .sort((one, other) => Number(isPlain(other)) - Number(isPlain(one)))
      .map(wording)
      .join(" · ");
  if (!screen.keys.length) return buzzer("…", false);
  if (allAlike(screen)) return buzzer(label("A"), true);
  const keys = KEYS.filter(label).map((name) => key(name, phrase("bdi", label(name))));
  return h("div.keys", { dir: "ltr" }, keys);
}
