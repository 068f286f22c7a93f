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

export const rules = () => [
  {
    art: art.KAYAK(ON_WATER),
    words: t(
      "Each round, paddle to an area. Alone there, you take everything. If you meet someone, roll to see who picks first. Stamina buys rerolls.",
    ),
  },
  {
    art: art.RELIC(),
    words: t(
      "End a round with the map to win a relic: 3 points. A keystone that fits its slot scores 2, and a gem 1. Beat P's score in 8 rounds.",
    ),
  },
  {
    art: art.AGENT(ON_WATER),
    words: t(
      "P starts at a random area and chases the map, at 1 stamina an area. While you keep the map, the cards that you play stay out.",
    ),
  },
  {
    art: art.GUN(),
    words: t(
      "P's gadgets are guns. A hit takes the map and lowers your stamina limit. Three hits put you out.",
    ),
  },
  {
    art: art.UNDO(),
    words: t(
      "Beside a real Relic Raiders, play by its rules, and the box is P. Answer its questions and move what it says. Undo goes back a step.",
    ),
  },
];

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
