// Puts a kiosk's title, logo and colours on a page, in place of Buzzbox's own.

import { h, patch, phrase } from "./dom.js";

/** @import { Brand } from "./protocol.js" */

const COLOURS = /** @type {const} */ ([
  "background",
  "ink",
  "accent",
  "accent_ink",
  "heading",
  "card",
]);

/**
 * @param {Brand | null} brand
 * @param {HTMLElement} root
 */
export function showBrand(brand, root = document.body) {
  if (!brand && !root.classList.contains("branded")) return;
  root.classList.toggle("branded", Boolean(brand));
  for (const name of COLOURS) {
    root.style.setProperty(`--brand-${name.replace("_", "-")}`, brand?.[name] ?? "");
  }
  const isOwn = Boolean(brand?.title || brand?.logo);
  for (const place of root.querySelectorAll(".brand")) {
    place.classList.toggle("own", isOwn);
    patch(place, brand && isOwn ? nameOf(brand) : "Buzzbox");
  }
}

/** @param {Brand} brand */
const nameOf = ({ logo, title }) => [
  logo ? h("img", { src: logo, alt: title ? "" : "Buzzbox" }) : null,
  title ? phrase("span", title) : null,
];
