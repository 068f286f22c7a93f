// The TV: a card table, with the players round it clockwise. Lengths are in ems, from its middle.

import {
  anyoneOnKeys,
  badge,
  colourOf,
  CROWN,
  figures,
  fitted,
  h,
  nameOf,
  nameTag,
  phrase,
  t,
} from "/static/kit.js";

import { BACK } from "./art.js";
import {
  emptyTable,
  hintBubble,
  KEYS,
  mobster,
  pile,
  replay,
  speech,
  stack,
  wrongAndRight,
} from "./parts.js";
import { answers, news, whatWentWrong } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Sitter } from "./data.js" */
/** @typedef {{ x: number, y: number }} Point */

const [HALF_WIDTH, HALF_HEIGHT, SQUARENESS] = [17.6, 9.9, 3.2];

/**
 * Where so many players sit, in degrees clockwise from the right. All are at the two ends,
 * which leaves the middle free for the cards.
 * @type {Record<number, number[]>}
 */
const SEATING = {
  2: [180, 360],
  3: [180, 330, 390],
  4: [210, 330, 390, 510],
  5: [218, 330, 390, 502, 540],
  6: [218, 322, 360, 398, 502, 540],
};

/**
 * A point on the table's rim, which is a superellipse.
 * @type {(degrees: number) => Point}
 */
function onTheRim(degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const reach = (Math.abs(cos) ** SQUARENESS + Math.abs(sin) ** SQUARENESS) ** (-1 / SQUARENESS);
  return { x: HALF_WIDTH * reach * cos, y: HALF_HEIGHT * reach * sin };
}

/** @type {(from: number, to: number) => string} */
function alongTheRim(from, to) {
  const steps = Math.ceil((to - from) / 4);
  const points = Array.from({ length: steps + 1 }, (_, at) =>
    onTheRim(from + ((to - from) * at) / steps),
  );
  return `M${points.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`).join(" ")}`;
}

const RIM = `${alongTheRim(0, 360)}z`;

/** @type {(degrees: number) => Point} */
function stackAt(degrees) {
  const { x, y } = onTheRim(degrees);
  return { x: x - 3.4 * Math.sign(x), y: 0.8 * y };
}

/** @param {Point} point */
const at = ({ x, y }) => ({ "--x": `${x.toFixed(2)}em`, "--y": `${y.toFixed(2)}em` });

/** @type {(data: Data, context: Context) => Child} */
export function tv(data, context) {
  const angles = SEATING[data.sitters.length];
  return [
    news(data, context),
    h(
      "div.room",
      { is: { roomy: data.sitters.length <= 4 } },
      table(angles, data, context),
      fitted("standing", whoIsAhead(data, context)),
      data.sitters.map((sitter, place) => seated(sitter, angles[place], data, context)),
      inTheMiddle(angles, data, context),
      fitted("foot", h("div", {}, atTheFoot(data, context))),
    ),
  ];
}

/**
 * The table. Along its rim, an arrow in each player's colour leads to whoever follows them.
 * @type {(angles: number[], data: Data, context: Context) => Element}
 */
function table(angles, { sitters }, { player }) {
  const arrows = sitters.map(({ seat }, place) => {
    const end = (angles[place + 1] ?? angles[0] + 360) - 13;
    const [tip, beyond] = [onTheRim(end), onTheRim(end + 1)];
    const heading = (Math.atan2(beyond.y - tip.y, beyond.x - tip.x) * 180) / Math.PI;
    const transform = `translate(${tip.x} ${tip.y}) rotate(${heading})`;
    return h(
      "g.arrow",
      { style: colourOf(player(seat)) },
      h("path.shaft", { d: alongTheRim(angles[place] - 1, end) }),
      h("path.head", { d: "M-.3-.95L1.3 0-.3.95z", transform }),
    );
  });
  return h(
    "svg.baize",
    { viewBox: "-26 -11 52 22", "aria-hidden": "true" },
    ["shadow", "edge", "felt"].map((layer) => h(`path.${layer}`, { d: RIM })),
    h("path.stitching", { d: RIM, transform: "scale(.93 .875)" }),
    arrows,
  );
}

/** @type {(data: Data, context: Context) => Element} */
function whoIsAhead({ sitters }, { player }) {
  const ahead = sitters.filter((sitter) => sitter.ahead).map(({ seat }) => player(seat));
  if (!ahead.length) return h("div", {}, CROWN(), phrase("span", t("First out of cards wins")));
  const who = ahead.length > 1 ? ahead.map((each) => badge(each)) : nameTag(ahead[0]);
  return h("div", {}, CROWN(), phrase("span", t("Ahead, with fewest cards:")), who);
}

/** @type {(sitter: Sitter, degrees: number, data: Data, context: Context) => Element} */
function seated({ seat, cards, ahead, took }, degrees, data, context) {
  const [rim, player] = [onTheRim(degrees), context.player(seat)];
  const [side, own] = [Math.sign(rim.x), stackAt(degrees)];
  const due = seat === (data.announced ?? data.hint?.seat);
  const words = speech(seat, data, context) ?? (due && hintBubble(data));
  const is = { left: side < 0, ahead, due, last: data.top?.seat === seat };
  return h(
    "div.sitter",
    { "data-key": seat, is, style: colourOf(player) },
    h(
      "div.person",
      { style: at({ x: side * (11.1 + 0.62 * Math.abs(rim.x)), y: 1.05 * rim.y }) },
      ahead && CROWN({ is: { crown: true } }),
      mobster(seat, data, context),
      h("div.plate", {}, nameOf(player)),
    ),
    h(
      "div.place",
      { style: at(own) },
      stack(cards),
      took > 0 && [
        h("div.swept", {}, BACK(), BACK(), BACK()),
        h("b.took", { dir: "ltr" }, `+${figures(took)}`),
      ],
    ),
    words &&
      h(
        "div.voice",
        { style: at({ x: own.x - 5.2 * side, y: 0.85 * own.y }) },
        words,
        badge(player),
      ),
  );
}

/** @type {(angles: number[], data: Data, context: Context) => Child} */
function inTheMiddle(angles, data, context) {
  const { top, sitters } = data;
  if (data.replay.length) return replay(data, context);
  if (top) {
    const from = stackAt(angles[sitters.findIndex(({ seat }) => seat === top.seat)]);
    return pile(data, context, { style: at(from) });
  }
  return emptyTable(data, context);
}

/** @type {(data: Data, context: Context) => Child} */
function atTheFoot({ slip, phase, choices, caller, dispute }, context) {
  if (slip && phase === "review") return wrongAndRight(slip, context);
  // A replay is soon over, so its verdict stays until the next round begins.
  if (slip) return phrase("p", t("Last round: {fault}", { fault: whatWentWrong(slip, context) }));
  const { screen, players, player } = context;
  const lettered = !screen.menu && caller && player(caller).kind === "keys";
  return (dispute ? answers() : choices.map(({ words }) => words)).map((words, place) => {
    const selected = anyoneOnKeys(players) && screen.menu?.items[place]?.selected;
    return h(
      `span.option.on-${KEYS[place]}`,
      { is: { selected, wordy: dispute } },
      lettered && h("kbd", {}, KEYS[place]),
      phrase("b", words),
    );
  });
}
