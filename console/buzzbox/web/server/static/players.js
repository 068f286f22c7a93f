// Who is at the table, and how to join them.

import { find, h, patch } from "./dom.js";
import { figures, isolated, t } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Invitation, Player, PlayerShape, Wifi } from "./protocol.js" */

const MOST_NAMED = 3;

/** @type {Record<PlayerShape, string>} */
const SHAPES = {
  star: "M50 21l8.5 18.5 20 2.3-15 13.7 4 20L50 65.5 32.5 75.5l4-20-15-13.7 20-2.3z",
  moon: "M58 24a27 27 0 1 0 17 36a21 21 0 0 1-17-36z",
  drop: "M50 21c9 13 20 24 20 37a20 20 0 0 1-40 0c0-13 11-24 20-37z",
  flower: "M39 39a12 12 0 1 1 22 0a12 12 0 1 1 0 22a12 12 0 1 1-22 0a12 12 0 1 1 0-22z",
  square: "M31 31h38v38H31z",
  triangle: "M50 24l25 43H25z",
  diamond: "M50 21l22 29-22 29-22-29z",
  ring: "M50 25a25 25 0 1 0 .1 0zm0 11a14 14 0 1 1-.1 0z",
};

/**
 * A style that makes `var(--player)` this player's colour.
 * @param {Pick<Player, "colour">} player
 */
export const colourOf = ({ colour }) => ({ "--player": colour });

/**
 * A player's colour and shape. A bot has an aerial, and on the TV, keys have their number.
 * @param {Pick<Player, "colour" | "shape"> & Partial<Player>} player
 * @param {Attributes} attributes
 */
export function badge(player, attributes = {}) {
  const { kind, shape, seat = 0, away = false } = player;
  return h(
    "span.badge",
    {
      ...attributes,
      is: { away, ...attributes.is },
      style: { ...colourOf(player), ...attributes.style },
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      kind === "bot" && h("path.aerial", { d: "M50 4V-8m0 0a6 6 0 1 1 .1 0z" }),
      h("circle", { cx: 50, cy: 50, r: 46 }),
      h("path.shape", { d: SHAPES[shape] }),
    ),
    kind === "keys" && h("span.seat-number", {}, figures(seat)),
  );
}

/**
 * A player's name, cut short where there is no room.
 * @param {{name: string}} player
 */
export const nameOf = ({ name }) => h("span.who", { dir: "auto" }, name);

/**
 * A player's badge and name, and whatever follows them.
 * @type {(player: Player, ...more: Child[]) => Element}
 */
export const nameTag = (player, ...more) =>
  h("span.name-tag", { style: colourOf(player) }, badge(player), nameOf(player), ...more);

/**
 * Players' names for a sentence, or their number if they are many.
 * @param {Player[]} players
 */
export const listed = (players) =>
  players.length > MOST_NAMED
    ? t("{count} players", { count: players.length })
    : players.map(({ name }) => (players.length > 1 ? isolated(name) : name)).join(t(", "));

/**
 * Whether anyone in the game plays on the box's own keys, and so needs their letters.
 * @param {Player[]} players
 */
export const anyoneOnKeys = (players) =>
  players.some(({ kind, playing }) => playing && kind === "keys");

/**
 * The mark before a minus keeps it to the left of its number in a right-to-left sentence.
 * @param {number} points
 */
export const inPoints = (points) => figures(points).replace("-", "\u200e−");

/** @param {number} change */
export const signed = (change) => (change > 0 ? "+" : "") + inPoints(change);

/** @param {number} us */
export const milliseconds = (us, digits = 3) => figures((us / 1000).toFixed(digits));

/**
 * The QR code that leads to the join form, with the code filled in.
 * @param {Invitation} invitation
 */
export const qrCode = ({ code, url }) =>
  h("img", { src: `/qr.svg?for=${encodeURIComponent(url + code)}`, alt: t("QR code to join") });

/**
 * The QR code that joins the box's own network.
 * @param {Wifi} wifi
 */
export const wifiCode = ({ name, password }) =>
  h("img", {
    src: `/wifi.svg?for=${encodeURIComponent(name + password)}`,
    alt: t("QR code to join the Wi-Fi"),
  });

/**
 * The network's name and password, for whoever must type them.
 * @param {Wifi} wifi
 */
export const wifiInWords = ({ name, password }) => [
  h("bdi", {}, name),
  " · ",
  h("bdi", {}, password),
];

/** @param {Invitation} invitation */
export const addressOf = ({ url }) => url.replace("http://", "");

/**
 * Fills in the QR code, the join code and the address, wherever they are within `root`.
 * @param {Element} root
 * @param {Invitation} invitation
 */
export function showInvitation(root, invitation) {
  patch(find(root, ".qr"), qrCode(invitation));
  const { wifi } = invitation;
  patch(find(root, ".wifi"), wifi && [t("Wi-Fi"), " ", ...wifiInWords(wifi)]);
  patch(find(root, ".code"), invitation.code);
  patch(find(root, ".url"), addressOf(invitation));
}
