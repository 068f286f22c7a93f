// The animal by which a pupil who cannot read finds their tablet. badges.svg has the pictures.

import { h } from "./dom.js";

const [COLUMNS, ROWS] = [6, 7];
const [ANIMALS, RINGS] = [36, 6];

/** @param {number} cell */
const showing = (cell) => ({
  "--column": (cell % COLUMNS) / (COLUMNS - 1),
  "--row": Math.floor(cell / COLUMNS) / (ROWS - 1),
});

/**
 * A pupil's badge, `--size` wide. In a large class the animals come round again, each in a ring.
 * @param {number} badge
 */
export function animal(badge) {
  const lap = Math.floor(badge / ANIMALS);
  const face = h("span.animal", { "data-badge": badge, style: showing(badge % ANIMALS) });
  return lap ? h("span.animal", { style: showing(ANIMALS + ((lap - 1) % RINGS)) }, face) : face;
}
