// Agent "P": a jungle river, on which P chases whoever has the map.

import { anyoneOnKeys, figures, fitted, h, headline, phrase, t } from "/static/kit.js";

import * as art from "./art.js";
import { NUMBERS } from "./phone.js";
import { scoreboard } from "./pieces.js";
import { river } from "./river.js";
import { happening, reason } from "./words.js";

export { phone, status, tapped } from "./phone.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data } from "./data.js" */

const FINALE_MS = 5000;
const ON_WATER = { style: { background: "#46b4e8", "border-radius": "0.6em", color: "#ffa24a" } };

export const showsTheMenu = true;

/** @param {Data} data */
export const finaleMs = ({ moment, river }) => (moment === "over" && river ? FINALE_MS : 0);

export const rulePictures = {
  kayak: () => art.KAYAK(ON_WATER),
  agent: () => art.AGENT(ON_WATER),
  map: art.THINGS.map,
  relic: art.RELIC,
  dice: art.D6[4],
  gun: art.GUN,
  star: art.STAR,
  undo: art.UNDO,
};

/** @type {(data: Data, context: Context) => Child} */
export const tv = (data, context) => [
  h("div.banner", {}, roundCounter(data), headline(happening(data, context), reason(data))),
  river(data, context),
  !data.river && data.moment !== "over" && errand(data),
  !data.river && cursor(context),
  h(
    "div.scoreboards",
    { is: { brief: !data.river } },
    data.parties.map((party) => scoreboard(party, data, context)),
  ),
];

/** @param {Data} data */
function roundCounter({ round, rounds }) {
  const count = rounds ? `${figures(round)}/${figures(rounds)}` : figures(round);
  return h(
    "p.round-counter",
    { is: { unstarted: !round } },
    phrase("span", t("Round")),
    h("b", { dir: "ltr", "data-key": round }, count),
  );
}

/**
 * Beside a real copy, the box says what to move on the table, or asks what is there.
 * @param {Data} data
 */
function errand({ to_move, waiting_for }) {
  const otherwise = waiting_for.length
    ? t("Tell the box your answer")
    : t("Go on when you are ready");
  const words = to_move ?? otherwise;
  return fitted("errand", phrase("p", words, { "data-key": words }), { is: { idle: !to_move } });
}

/**
 * The companion's answers, for those who choose with the box's keys. On the river they have panels.
 * @param {Context} context
 */
function cursor({ screen: { menu }, players }) {
  if (!menu || !anyoneOnKeys(players)) return null;
  const answers = menu.items.map(({ id, label, selected }) => {
    const [name, value] = id.split(":");
    return phrase("li.who", NUMBERS.includes(name) ? figures(value) : label, { is: { selected } });
  });
  return h("ul.answers", {}, answers);
}
