// 1-bit pictures, drawn large.

import { h } from "./dom.js";

/** @import { Icon } from "./protocol.js" */

/**
 * One path, with `pixel` ems to each of the picture's pixels.
 * @param {Icon} icon
 */
export function icon({ text, rows }, pixel = 0.13) {
  const [width, height] = [rows[0].length, rows.length];
  const style = { width: `${width * pixel}em`, height: `${height * pixel}em` };
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": text, style };
  return h("svg.icon", attributes, h("path", { d: squares(rows) }));
}

/** @param {string[]} rows */
function squares(rows) {
  /** @type {(y: number) => (lit: RegExpMatchArray) => string} */
  const run = (y) => (lit) => `M${lit.index} ${y}h${lit[0].length}v1H${lit.index}z`;
  return rows.flatMap((row, y) => [...row.matchAll(/#+/g)].map(run(y))).join("");
}
