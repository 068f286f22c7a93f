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
  const outline = /^●+$/.test(text) ? withRoundDots(rows) : squares(rows);
  return h("svg.icon", attributes, h("path", { d: outline }));
}

/** @param {string[]} rows */
function squares(rows) {
  /** @type {(y: number) => (lit: RegExpMatchArray) => string} */
  const run = (y) => (lit) => `M${lit.index} ${y}h${lit[0].length}v1H${lit.index}z`;
  return rows.flatMap((row, y) => [...row.matchAll(/#+/g)].map(run(y))).join("");
}

// In pixels across. Anything wider, or one pixel thin, is a die's edge or a ten-frame.
const LARGEST_DOT = 5;

/**
 * A panel's dot is a few pixels, which would look like a cross at this size.
 * @param {string[]} rows
 */
function withRoundDots(rows) {
  const unseen = rows.map((row) => [...row]);
  const rest = rows.map((row) => [...row]);
  let dots = "";
  rows.forEach((row, top) => {
    for (let x = 0; x < row.length; x++) {
      const blob = takeBlob(unseen, x, top);
      const across = blob.map(([at]) => at);
      const [left, size] = [Math.min(...across), Math.max(...across) - Math.min(...across) + 1];
      if (size < 2 || size > LARGEST_DOT) continue;
      for (const [atX, atY] of blob) rest[atY][atX] = ".";
      const half = `a${size / 2} ${size / 2} 0 0 0`;
      dots += `M${left} ${top + size / 2}${half} ${size} 0${half} ${-size} 0z`;
    }
  });
  return squares(rest.map((row) => row.join(""))) + dots;
}

/**
 * Rubs out the lit pixels that are joined to this one, and gives their places.
 * @type {(pixels: string[][], x: number, y: number) => [number, number][]}
 */
function takeBlob(pixels, x, y) {
  if (pixels[y]?.[x] !== "#") return [];
  pixels[y][x] = ".";
  const [beside, aboveAndBelow] = [
    [-1, 1].flatMap((step) => takeBlob(pixels, x + step, y)),
    [-1, 1].flatMap((step) => takeBlob(pixels, x, y + step)),
  ];
  return [[x, y], ...beside, ...aboveAndBelow];
}
