// The buzzers that a player can choose from, as in session/buzzers.py, with a picture of each.

import { drawing, h, phrase } from "./dom.js";
import { t } from "./words.js";

const [GOLD, CORAL, SKY, MINT, PAPER] = ["#ffc93c", "#ff7668", "#5cc8ff", "#66e39a", "#fff8ec"];
const INK = "#1b1640";

/** @type {(d: string, fill?: string) => string} */
const path = (d, fill = "none") => `<path d="${d}" fill="${fill}"/>`;
/** @type {(x: number, y: number, r: number, fill: string) => string} */
const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** @param {string[]} parts */
const picture = (...parts) =>
  drawing(
    "0 0 48 48",
    `<g stroke="${INK}" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round">
    ${parts.join("")}</g>`,
  );

/** @type {Record<string, [label: () => string, art: ReturnType<typeof drawing>]>} */
export const BUZZERS = {
  "buzzer-horn": [
    () => t("Horn"),
    picture(path("M17 21c12 0 19-2 26-11v28c-7-9-14-11-26-11z", GOLD), disc(12, 24, 8, CORAL)),
  ],
  "buzzer-bell": [
    () => t("Bell"),
    picture(
      disc(24, 38, 5, CORAL),
      disc(24, 7, 3, GOLD),
      path("M7 36c5-5 5-10 5-14a12 12 0 0 1 24 0c0 4 0 9 5 14z", GOLD),
    ),
  ],
  "buzzer-spring": [
    () => t("Spring"),
    picture(
      path("M14 11l20 5-20 5 20 5-20 5 20 6"),
      path("M10 5h28v6H10z", CORAL),
      path("M10 37h28v6H10z", SKY),
    ),
  ],
  "buzzer-laser": [
    () => t("Laser"),
    picture(
      path("M12 27L8 40h8l5-13z", CORAL),
      path("M12 14h10l12 5v4l-12 5H12a7 7 0 0 1 0-14z", MINT),
      disc(35, 21, 3, GOLD),
      path("M20 14v14M42 21h4M40 15l3-4M40 27l3 4"),
    ),
  ],
  "buzzer-frog": [
    () => t("Frog"),
    picture(
      path("M4 29c0-18 40-18 40 0 0 16-40 16-40 0z", MINT),
      ...[14, 34].map((x) => disc(x, 15, 6.5, PAPER) + disc(x, 15, 1.5, INK)),
      path("M13 29q11 9 22 0"),
    ),
  ],
  "buzzer-whistle": [
    () => t("Whistle"),
    picture(
      path("M17 17h27v8l-15 3a12 12 0 1 1-12-11z", SKY),
      disc(17, 29, 4, PAPER),
      path("M27 11V6M33 12l3-4M21 12l-3-4"),
    ),
  ],
  "buzzer-gong": [
    () => t("Gong"),
    picture(
      path("M6 44V8M42 44V8M19 9v6M29 9v6"),
      path("M3 4h42v5H3z", CORAL),
      disc(24, 27, 13, GOLD),
      disc(24, 27, 4.5, PAPER),
    ),
  ],
  "buzzer-bubbles": [
    () => t("Bubbles"),
    picture(
      disc(18, 30, 13, SKY),
      disc(35, 12, 8, MINT),
      disc(39, 33, 4, SKY),
      disc(15, 8, 3, SKY),
      path("M11 29a7 7 0 0 1 6-6"),
    ),
  ],
  "buzzer-trumpet": [
    () => t("Trumpet"),
    picture(
      path("M14 26a5 5 0 0 0 0 10h11a5 5 0 0 0 0-10M14 21v-7M20 21v-7M26 21v-7M3 19v9"),
      path("M4 21h25c7 0 11-3 15-9v23c-4-6-8-9-15-9H4z", GOLD),
    ),
  ],
  "buzzer-cuckoo": [
    () => t("Cuckoo"),
    picture(
      path("M38 13l8 4-8 4zM20 37v7M27 37v7", GOLD),
      path("M3 20l17 2c-2-18 19-18 19-4 0 26-30 26-36 2z", SKY),
      disc(31, 16, 1, INK),
      path("M16 28q7 6 13-2"),
    ),
  ],
  "buzzer-robot": [
    () => t("Robot"),
    picture(
      path("M24 8v7M4 24h40v9H4z", CORAL),
      path("M9 15h30v27H9z", SKY),
      disc(24, 6, 3, CORAL),
      ...[18, 30].map((x) => disc(x, 25, 3.5, GOLD)),
      path("M17 35h14"),
    ),
  ],
  "buzzer-drums": [
    () => t("Drums"),
    picture(
      path("M7 22v14c0 9 34 9 34 0V22z", CORAL),
      path("M7 22c0-8 34-8 34 0s-34 8-34 0z", PAPER),
      path("M15 28v13M24 29v13M33 28v13M6 5l14 15M42 5L28 20"),
    ),
  ],
  "buzzer-train": [
    () => t("Train"),
    picture(
      path("M32 21l-2-10h10l-2 10z", GOLD),
      path("M21 21h22v14H21z", MINT),
      path("M5 9h17v26H5z", CORAL),
      path("M10 14h7v8h-7z", PAPER),
      ...[14, 34].map((x) => disc(x, 37, 6, SKY)),
    ),
  ],
  "buzzer-harp": [
    () => t("Harp"),
    picture(
      path("M19 11v24M25 14v14M31 15v6"),
      path("M8 6c14-7 18 10 33 3l2 5-23 30H8zm5 4v29h4l19-23c-11 1-15-7-23-6z", GOLD),
    ),
  ],
};

/**
 * The button that opens the choice, which shows the buzzer that the player has.
 * @param {string | undefined} name
 */
export const buzzerButton = (name = "") =>
  h(
    "button.choice.my-buzzer",
    { "data-buzzers": true },
    t("Choose your buzzer"),
    BUZZERS[name]?.[1](),
  );

/** @param {string} chosen */
export const buzzerGrid = (chosen) =>
  h(
    "div.buzzers",
    {},
    Object.entries(BUZZERS).map(([name, [label, art]]) =>
      h(
        "button",
        { "data-buzzer": name, "aria-pressed": String(name === chosen) },
        art(),
        phrase("span", label()),
      ),
    ),
  );
