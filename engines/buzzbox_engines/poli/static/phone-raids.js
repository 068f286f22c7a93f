// A raid on the phone: its cue, the pads that answer it, the times and the robbing.

import { badge, fitted, h, headline, nameOf, noVerdict, phrase, t } from "/static/kit.js";

import { BOAT, PICTURES, TICK } from "./art.js";
import { button, choosing, playing } from "./buttons.js";
import {
  called,
  inMs,
  namedCard,
  padFace,
  padsFor,
  piles,
  shout,
  signed,
  smallCard,
} from "./cards.js";
import { whyRobbed } from "./story.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Local } from "./buttons.js" */
/** @import { Card, Data, Loot, Own, Peek, Raid } from "./data.js" */

/**
 * The cue of a raid that is called aloud. Nothing in it moves.
 * @param {Card} card
 */
export const siren = (card) =>
  h(
    "div.siren",
    { "data-kind": card, role: "alert" },
    PICTURES[card](),
    phrase("p.shout", shout(card)),
  );

/**
 * A silent raid is this small picture and no more. It becomes a tick once it is answered.
 * @type {(raid: Raid | null, context: Context) => Element}
 */
export function corner(raid, { me }) {
  const silent = raid?.stage === "racing" && !raid.loud && raid.user !== me?.seat;
  const picture =
    silent && (raid.awaited ? PICTURES[raid.card]({ "aria-label": called(raid.card) }) : TICK());
  return h("div.corner", { "aria-live": "assertive" }, picture);
}

/**
 * The seat's three keys. Only two together answer a raid, as on the box.
 * @type {(alarm: Card | null, own: Own, kinds: Card[]) => Element}
 */
export function pads(alarm, { locked, fumbled, before_raids }, kinds) {
  const fault = fumbled
    ? t("Wrong pair! It takes both {card} pads", { card: called(fumbled) })
    : t("Locked: wait for a raid before you press");
  const advice = alarm
    ? t("Two fingers: press both at once!")
    : t("Raid? Press both of its pictures at once");
  const pad = (/** @type {[string, Card[]]} */ [name, cards]) =>
    h(
      "button.key",
      {
        value: name,
        "data-key": name,
        "data-repeats": true,
        "aria-label": cards.map(called).join(t(", ")),
      },
      padFace(cards, alarm),
    );
  return h(
    "div.pads",
    { is: { locked, unneeded: before_raids } },
    fitted("advice", phrase("p", locked ? fault : advice)),
    h("div.keys", { dir: "ltr" }, padsFor(kinds).map(pad)),
  );
}

/**
 * Whatever takes the place of the sandbox and the rack for a while.
 * @type {(data: Data, own: Own, context: Context) => Element[] | null}
 */
export function interruption({ raid, void_reason }, { peek }, context) {
  if (void_reason) return [noVerdict(void_reason)];
  if (raid?.stage === "times") return verdict(raid, context);
  return peek && peeking(peek, context);
}

/** @type {(raid: Raid, context: Context) => Element[]} */
function verdict(raid, context) {
  const me = context.me?.seat;
  const words =
    me === raid.victim ? t("You were slowest") : me === raid.user ? t("Caught one!") : t("Safe");
  const lines = raid.reactions.map(({ seat, time_us }) =>
    h(
      "li",
      { is: { caught: seat === raid.victim } },
      badge(context.player(seat)),
      nameOf(context.player(seat)),
      phrase("b", time_us === null ? t("no press") : inMs(time_us)),
    ),
  );
  return [
    headline(words, whyRobbed(raid, context)),
    fitted("report", h("div.verdict", {}, smallCard(raid.card), h("ol", { dir: "ltr" }, lines))),
  ];
}

/** @type {(peek: Peek, context: Context) => Element[]} */
const peeking = ({ seat, cards, done }, { player }) => [
  headline(t("{who} held", { who: player(seat).name }), t("Only you see this")),
  fitted("report.short", cards.length ? piles(cards) : phrase("p", t("no cards"))),
  h("div.uses", {}, button({ ...playing(done), is: { primary: true } }, t("Got it"))),
];

/** @type {(loot: Loot, victim: number, data: Data, context: Context) => Child} */
export function robbing(
  { at_random, names, openings },
  victim,
  { traders, own },
  { local, player },
) {
  /** @type {Local} */
  const { list } = local.tapped ?? {};
  const title = t("Rob {who}", { who: player(victim).name });
  /** @type {(card: Card, action: string, more?: Element) => Element} */
  const choice = (card, action, more) => h("button.slot", playing(action), namedCard(card), more);
  /** @type {(detail: string, choices: Element[]) => Child} */
  const opened = (detail, choices) => [
    headline(title, detail),
    h(
      "div.loot.scrolls",
      { "data-key": list },
      h("div.picks", {}, h("button.push", choosing({}), t("Back")), choices),
    ),
  ];
  if (list === "names")
    return opened(
      t("A spice brings the rainbows too"),
      names.map(([card, action]) => choice(card, action)),
    );
  if (list === "shipments")
    return opened(
      t("Each shows the points that they lose"),
      openings.map(({ card, action, points_lost }) =>
        choice(card, action, signed("b.copies", "−", points_lost)),
      ),
    );
  const count = traders.find(({ seat }) => seat === victim)?.hand_size ?? 0;
  const hand = own?.hand.flatMap(({ card, copies }) => Array(copies).fill(card)) ?? [];
  const ways = [
    button(
      playing(at_random),
      t("Two cards at random"),
      t("Cards in their hand: {count}", { count }),
      namedCard(null),
    ),
    button(
      choosing({ list: "names" }),
      t("Name a card"),
      t("Take all that they hold of it"),
      smallCard(names[0][0]),
    ),
    button(
      { ...choosing({ list: "shipments" }), disabled: !openings.length },
      t("From a shipment"),
      t("One card, and they lose points"),
      BOAT(),
    ),
  ];
  return [
    headline(title, t("Choose what to take")),
    h(
      "div.loot",
      {},
      h("div.ways", {}, ways),
      fitted("mine", h("div", {}, phrase("p", t("Your hand")), piles(hand))),
    ),
  ];
}
