// What the headlines say. The TV and the phones tell the same story.

import { headline, listed, t } from "/static/kit.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Card, Data, Slip } from "./data.js" */

/** @type {(card: Card, who: string) => string} */
export const flipped = (card, who) =>
  ({
    single: t("{who} flips a gangster", { who }),
    double: t("{who} flips a double", { who }),
    phone: t("{who} flips a phone", { who }),
    double_phone: t("{who} flips a double phone", { who }),
    gun: t("{who} flips a gun", { who }),
  })[card];

/**
 * What a card asks for, which is told only when hints are on.
 * @type {(card: Card, mode: string) => string}
 */
export const advice = (card, mode) =>
  ({
    single: t("A gangster counts one. Call the number"),
    double:
      mode === "taps"
        ? t("Tap the 2nd number. The next player is skipped")
        : t("Call two numbers. The next player is skipped"),
    phone:
      mode === "keys"
        ? t("Pick the sound. It still counts!")
        : t("Cough instead. It still counts!"),
    double_phone: t("Counts two. Cough; next is skipped"),
    gun: t("Say nothing. It still counts!"),
  })[card];

/** The accused player's three answers, in the order of `Dispute.answers`. */
export const answers = () => [t("Right call"), t("Wrong number"), t("Wrong sound")];

/**
 * What went wrong and what would have been right, in one sentence.
 * @type {(slip: Slip, context: Context) => string}
 */
export function whatWentWrong({ seats, why, last, said, right, explanation }, { player }) {
  const [who, owner] = [listed(seats.map(player)), player(last.seat).name];
  if (why === "false_accusation") return t("{who} accused {owner}, who was right", { who, owner });
  if (why === "hesitated" || why === "out_of_turn") return explanation;
  if (last.card === "gun") return t("{who} spoke, but a gun means silence", { who });
  if (!said) return t("{who} should have said “{right}”", { who, right });
  return last.noise
    ? t("{who} said “{said}”, but a phone means “{right}”", { who, said, right })
    : t("{who} said “{said}”, but it was “{right}”", { who, said, right });
}

/**
 * What has just happened. It names whoever is next only when the rules announce them.
 * @type {(data: Data, context: Context) => Element}
 */
export function news(data, context) {
  const { phase, top, slip, dispute, announced, accusers, void_reason } = data;
  const { player } = context;
  if (void_reason) return headline(t("Hold on! Nobody takes the pile"), void_reason);
  if (announced) {
    const who = player(announced).name;
    if (phase === "lead") return headline(t("{who} starts", { who }), t("The count begins at 1"));
    const turn = data.replay.every(({ numbers }) => numbers)
      ? t("{who} flips next", { who })
      : t("{who} calls next", { who });
    return headline(turn, t("Check the count. {who} presses to play on", { who }));
  }
  if (slip) {
    const cost = slip.fined
      ? t("{cost}, with the first-card fine", { cost: slip.cost })
      : slip.cost;
    return headline(whatWentWrong(slip, context), cost);
  }
  const accused = t("Accused by {who}", { who: listed(accusers.map(player)) });
  if (dispute) {
    const who = player(dispute.seat).name;
    const question =
      dispute.card === "gun"
        ? t("Did {who} keep silent?", { who })
        : t("Did {who} say “{right}”?", { who, right: dispute.right });
    return headline(question, accused);
  }
  if (accusers.length) return headline(t("Stop!"), accused);
  if (phase === "over" || !top)
    return headline(t("Out of cards: {who}!", { who: listed(data.winners.map(player)) }));
  const who = player(top.seat).name;
  if (phase === "word")
    return headline(t("{who}, pick a sound", { who }), t("It replaces the cough for this round"));
  if (phase === "last_card")
    return headline(
      t("{who}'s last card!", { who }),
      data.mode === "aloud" && t("It wins unless someone accuses"),
    );
  const words = top.said
    ? t("{who} calls “{call}”", { who, call: top.said })
    : flipped(top.card, who);
  return headline(words, data.hint && advice(top.card, data.mode));
}
