// Who is at the table, and how to join them.

import { find, h, patch } from "./dom.js";
import { figures, t } from "./words.js";

/** @import { Invitation, Player, PlayerKind, PlayerShape } from "./protocol.js" */

/** @typedef {Pick<Player, "seat" | "hue" | "shape">} Look */

/** @type {Record<PlayerShape, string>} */
const OUTLINES = {
  circle: "M3 50a47 47 0 1 0 94 0a47 47 0 1 0-94 0z",
  square: "M7 7h86v86H7z",
  diamond: "M50-6L106 50L50 106L-6 50z",
  hexagon: "M25 6h50l25 44L75 94H25L0 50z",
};

/** @param {{ seat: number, name?: string, kind?: PlayerKind }} player */
export const nameOf = ({ seat, name, kind }) =>
  name || (kind === "bot" ? t("Bot {seat}", { seat }) : t("Seat {seat}", { seat }));

/**
 * A seat's number in its player's colour and shape. A lit lamp fills it.
 * @param {Look} player
 */
export function disc({ seat, hue, shape }, lamp = false) {
  const label = lamp ? t("Seat {seat}, lamp lit", { seat }) : t("Seat {seat}", { seat });
  const attributes = { is: { lit: lamp }, style: colourOf(hue), role: "img", "aria-label": label };
  const outline = h("svg", { viewBox: "0 0 100 100" }, h("path", { d: OUTLINES[shape] }));
  return h("span.seat-disc", attributes, outline, h("span", {}, figures(seat)));
}

/** @param {number} hue */
export const colourOf = (hue) => ({ "--seat": `hsl(${hue} 85% 72%)` });

/** @param {number} us */
export const milliseconds = (us, digits = 3) => figures((us / 1000).toFixed(digits));

/**
 * Fills in the QR code, the join code and the address, wherever they are within `root`.
 * @param {Element} root
 * @param {Invitation} invitation
 */
export function showInvitation(root, { code, url }) {
  const src = `/qr.svg?for=${encodeURIComponent(url + code)}`;
  const picture = h("img", { src, alt: t("QR code to join") });
  patch(find(root, ".qr"), picture);
  patch(find(root, ".code"), code);
  patch(find(root, ".url"), url.replace("http://", ""));
}
