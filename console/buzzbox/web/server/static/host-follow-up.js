// Reads the follow-up lesson that a link in the report has put into this page's address.

/** @import { FollowUp } from "./protocol.js" */

/**
 * Takes it out of the address, so that a reload does not start it again.
 * Any site can link here, so only the box's own report is taken at its word.
 * @returns {{ lesson: FollowUp, isFromTheReport: boolean } | null}
 */
export function takeFollowUp() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [game, need] = [asked.get("game"), asked.get("need")];
  if (!game || !need) return null;
  history.replaceState(null, "", location.pathname);
  const [class_id, year] = [Number(asked.get("class")), Number(asked.get("year"))];
  const pupils = (asked.get("pupils") ?? "").split("-").map(Number);
  return {
    lesson: { type: "follow-up", class_id, game, need, year, pupils },
    isFromTheReport: document.referrer.startsWith(`${location.origin}/classes/`),
  };
}
