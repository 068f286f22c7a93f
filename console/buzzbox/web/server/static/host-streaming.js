// The host's card for streams: the overlay's address, and the token for a remote control.

import { $, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { t } from "./words.js";

/** @import { HostPage } from "./protocol.js" */

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @param {"GET" | "POST"} method */
async function showToken(method) {
  const answer = await fetch("/token", { method }).catch(() => null);
  if (answer?.ok) input("token").value = (await answer.json()).token;
  patch($("token-said"), answer && !answer.ok ? await answer.text() : "");
}

export function streamingCard() {
  // The token is fetched only when it is asked for, since this page may be on the stream too.
  $("streaming").addEventListener("toggle", () => showToken("GET"));
  for (const field of [input("token"), input("overlay-link")]) {
    field.addEventListener("focus", () => field.select());
  }
  $("new-token").addEventListener("click", async () => {
    const question = t("Buttons that have the old token will stop working.");
    if (await sure(question, t("Make a new token"))) showToken("POST");
  });
  return (/** @type {HostPage} */ { address }) => {
    const link = `http://${address}/overlay`;
    if (input("overlay-link").value !== link) input("overlay-link").value = link;
  };
}
