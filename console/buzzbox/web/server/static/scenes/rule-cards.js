// A game's rule cards: the box gives their words, and the game's scene their pictures.

import { anyoneOnKeys, figures, fitted, h, phrase, picks, t } from "../kit.js";

/** @import { Context } from "../kit.js" */
/** @import { Scene } from "../stage.js" */
/** @import { Cover, Rule } from "./data.js" */
/** @typedef {{ cover: Cover, cards: Rule[] }} Rules */

/** @type {(cards: Rule[], scene: Scene | undefined) => { art?: Element, words: string }[]} */
const drawn = (cards, scene) =>
  cards.map(({ picture, words }) => ({ art: scene?.rulePictures?.[picture]?.(), words }));

/** @type {(rules: Rules, context: Context) => ReturnType<typeof drawn>} */
export const cardsOf = ({ cover, cards }, { sceneOf }) =>
  drawn(cards, cover.icon ? undefined : sceneOf(cover.id));

/** @type {(card: { art?: Element, words: string }) => Element} */
const line = ({ art, words }) => h("div.rule", { is: { bare: !art } }, art, phrase("p", words));

/** @type {(cards: Rule[], scene: Scene | undefined) => Element[]} */
export const ruleList = (cards, scene) => drawn(cards, scene).map(line);

/**
 * All the cards on a phone that has opened them in the box's menu, whose last entry leads back.
 * @type {(rules: Rules, context: Context) => Element}
 */
export function ruleSheet(rules, context) {
  const back = context.screen.menu?.items.slice(-1)[0];
  return h(
    "div.scrolls",
    { "data-key": "rules" },
    h("h2", {}, t("How to play")),
    cardsOf(rules, context).map(line),
    back && h("button.choice.primary", picks(back.id), t("Got it")),
  );
}

/**
 * All the cards on the TV. Whoever turns them by keys sees which is being read out.
 * @type {(rules: Rules, context: Context) => Element}
 */
export function ruleDeck(rules, context) {
  const { screen, players, table, player } = context;
  const onKeys = table?.chooser ? player(table.chooser).kind === "keys" : anyoneOnKeys(players);
  const cards = cardsOf(rules, context).map(({ art, words }, at) =>
    h(
      "li",
      { "aria-current": onKeys && screen.menu?.items[at]?.selected && "true" },
      h("b", {}, figures(at + 1)),
      h("div.rule-art", {}, art),
      fitted("rule-words", phrase("p", words)),
    ),
  );
  const title = h("div", {}, phrase("h2", rules.cover.title), phrase("p", t("How to play")));
  return h("ol.rule-deck", {}, h("li.rule-title", {}, fitted("rule-words", title)), cards);
}
