// The goal that everyone shares: a rocket that fills with stars, and flies when it is full.

import { h, phrase, t } from "/static/kit.js";

import { FLAME, flower, FROG, MEADOW, ROCKET, STAR, STAR_PATH } from "./art.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Goal } from "./data.js" */

const TANK = { x: 62, y: 113, width: 116, height: 156 };
const MOST_IN_THE_TANK = 48; // beyond that, each stands for several
const MOST_IN_THE_AIR = 6;
const BANDS = ["#b99aff", "#6ccbff", "#8fe6a4", "#ffe066", "#ffb56b", "#ff8f85"];
const FLOWERS = BANDS.map(flower); // an animal would be taken for a child's badge
const SHOWER = 14;

/** @type {(goal: Goal, context: Context, launched: boolean) => Element} */
export function rocket({ stars, needed }, { local }, launched) {
  const full = stars >= needed;
  local.starsAtFirst ??= stars;
  const inTheAir = Math.min(stars - local.starsAtFirst, MOST_IN_THE_AIR);
  return h(
    "div.goal",
    { "data-move": "goal", is: { full, launched: full && launched } },
    h(
      "svg.rocket",
      { viewBox: "0 0 240 356", "aria-hidden": "true" },
      h(
        "g.ship",
        {},
        full && h("g.flame", {}, FLAME({ x: 80, y: 296, width: 80, height: 66 })),
        ROCKET({ width: 240, height: 310 }),
        FROG({ x: 99, y: 53, width: 42, height: 42 }),
        tank(stars, needed),
      ),
    ),
    h(
      "p.stars",
      {},
      STAR(),
      phrase(
        "b",
        full ? t("Stars: {stars}", { stars }) : t("{stars} of {needed}", { stars, needed }),
      ),
    ),
    Array.from({ length: inTheAir }, (_, back) => flyingStar(stars - inTheAir + 1 + back)),
  );
}

/** @type {(stars: number, needed: number) => Element} */
function tank(stars, needed) {
  const slots = Math.min(needed, MOST_IN_THE_TANK);
  const columns = Math.ceil(Math.sqrt((slots * TANK.width) / TANK.height));
  const [width, height] = [TANK.width / columns, TANK.height / Math.ceil(slots / columns)];
  const size = Math.min(width, height);
  /** @type {(_: unknown, at: number) => Element} */
  function slot(_, at) {
    const x = TANK.x + ((at % columns) + 0.5) * width - size / 2;
    const y = TANK.y + TANK.height - (Math.floor(at / columns) + 0.5) * height - size / 2;
    const is = { won: (at + 1) * needed <= stars * slots };
    return h("path", { d: STAR_PATH, transform: `translate(${x} ${y}) scale(${size / 100})`, is });
  }
  return h("g.tank", {}, Array.from({ length: slots }, slot));
}

/**
 * Where it comes from depends on its number alone, so that it points at no child.
 * @param {number} number
 */
const flyingStar = (number) =>
  STAR({
    "data-key": number,
    is: { flying: true },
    style: { "--across": `${(number % 2 ? 1 : -1) * (9 + ((number * 7) % 9))}em` },
  });

/**
 * The TV's meadow. Each sixth of the goal brings a band of the rainbow, and a flower.
 * @param {Goal} goal
 * @param {boolean} bare For when a question stands in front of it.
 */
export function meadow({ stars, needed }, bare) {
  const earned = Math.floor((BANDS.length * stars) / needed);
  /** @type {(stroke: string, at: number) => Element} */
  function band(stroke, at) {
    const radius = 116 + 11 * at;
    const d = `M${260 - radius} 222a${radius} ${radius} 0 0 1 ${2 * radius} 0`;
    return h("path.band", { d, stroke, is: { won: at < earned } });
  }
  /** @type {(draw: typeof FROG, at: number) => Element} */
  function planted(draw, at) {
    const x = 260 + (at % 2 ? 1 : -1) * (96 + 58 * Math.floor(at / 2));
    return h("g.flower", {}, draw({ x: x - 23, y: 214, width: 46, height: 46 }));
  }
  return h(
    "svg.meadow",
    { viewBox: "0 0 520 260", "aria-hidden": "true" },
    !bare && BANDS.map(band),
    MEADOW({ width: 520, height: 260 }),
    !bare && FLOWERS.slice(0, earned).map(planted),
  );
}

/** Stars that burst out behind the rocket at the end. The steps make no pattern. */
export const shower = () =>
  h(
    "div.shower",
    {},
    Array.from({ length: SHOWER }, (_, at) =>
      STAR({
        style: {
          left: `${4 + (at * 86) / (SHOWER - 1)}%`,
          top: `${18 + ((at * 0.618) % 1) * 52}%`,
          "--delay": `${(at * 0.414) % 1}s`,
          "--turn": `${((at * 23) % 50) - 25}deg`,
        },
      }),
    ),
  );
