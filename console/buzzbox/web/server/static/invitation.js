import { h, patch } from "./dom.js";
import { t } from "./words.js";

/** Fills in the QR code, the join code and the address, wherever they are within `root`. */
export function showInvitation(root, { code, url }) {
  const picture = h("img", { src: `/qr.svg?for=${encodeURIComponent(url + code)}`, alt: t("QR code to join") });
  patch(root.querySelector(".qr"), picture);
  patch(root.querySelector(".code"), code);
  patch(root.querySelector(".url"), url.replace("http://", ""));
}
