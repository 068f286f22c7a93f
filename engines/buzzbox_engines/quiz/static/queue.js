// The list beside the sign: who is waiting to answer, who was wrong, and who was early.

import { badge, h, nameOf, phrase, t } from "/static/kit.js";

import { CROSS, PADLOCK } from "./art.js";
import { gap } from "./words.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Buzz, Floor } from "./data.js" */

const ROWS = 5;

/**
 * The queue has first call on the rows. With nobody to list, there is no list.
 * @type {(floor: Floor, early: number[], context: Context) => Element | null}
 */
export function queue({ queue: head, queued, wrong, answering }, early, { player }) {
  // Whoever was wrong slides here from the sign, unless that would cover the cue.
  /** @param {number} seat */
  const from = (seat) => answering !== null && `sign ${seat}`;
  /** @type {(kind: string, seat: number, ...more: Child[]) => Element} */
  const row = (kind, seat, ...more) =>
    h(
      `li.${kind}`,
      { "data-key": seat, "data-move": `${kind} ${seat}`, "data-from": from(seat) },
      badge(player(seat)),
      nameOf(player(seat)),
      ...more,
    );
  /** @param {Buzz} buzz */
  const waiting = ({ seat, gap_us, tied }) =>
    row("waiting", seat, h("p", {}, tied && phrase("small", t("tie")), phrase("b", gap(gap_us))));
  /** @param {number} seat */
  const out = (seat) => row("out", seat, CROSS({ "aria-label": t("Wrong answer") }));
  /** @param {number} seat */
  const locked = (seat) => row("early", seat, PADLOCK({ "aria-label": t("too early") }));

  const room = ROWS - Math.min(wrong.length, 1);
  const named = head.slice(0, queued > room ? room - 1 : room);
  const more = queued - named.length;
  const behind = [
    ...named.map(waiting),
    ...(more ? [phrase("li.more", t("and {count} more", { count: more }))] : []),
    ...early.map(locked),
  ].slice(0, room);
  const latestWrong = wrong.slice(Math.max(wrong.length - (ROWS - behind.length), 0));
  const rows = [...latestWrong.map(out), ...behind];
  if (!rows.length) return null;
  const title = queued ? t("The queue") : wrong.length ? t("Locked out") : t("Too early!");
  return h("div.queue", {}, phrase("h2", title), h("ol", {}, rows));
}
