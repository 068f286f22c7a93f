// The photo finish: each press as a mark on one time axis, with the band in which others tie.

import { h, phrase } from "./dom.js";
import { colourOf, disc, milliseconds, nameOf } from "./players.js";
import { figures, t } from "./words.js";

/** @import { Finish, Lane, Player } from "./protocol.js" */
/** @import { Look } from "./players.js" */
/** @typedef {ReturnType<typeof axisFor>} Axis */

const LANES_A_COLUMN = 14;

/**
 * @param {Finish} finish
 * @param {Player[]} players
 */
export function photoFinish({ band_us, lanes }, players) {
  const times = lanes.map((lane) => lane.time_us).filter((time) => time !== null);
  const columns = lanes.length > LANES_A_COLUMN ? 2 : 1;
  const axis = axisFor(times, band_us, columns > 1 ? 2 : 4);
  const each = Math.ceil(lanes.length / columns);
  /** @param {Lane[]} some */
  const column = (some) =>
    h(
      "div.lanes",
      { dir: "ltr" },
      some.map((one) => lane(one, lookOf(one, players), times, band_us, axis)),
      ruler(axis),
    );
  return h(
    "div.finish",
    { is: { crowded: columns > 1, roomy: lanes.length <= 6 } },
    h("div.heats", {}, [lanes.slice(0, each), lanes.slice(each)].slice(0, columns).map(column)),
    h(
      "p.band-key",
      {},
      h("span.band"),
      t("Photo finish, in ms. Presses within {band} ms tie.", { band: milliseconds(band_us, 1) }),
    ),
  );
}

/**
 * Round numbers about the presses, not from zero: the gaps are what people argue about.
 * @param {number[]} times
 * @param {number} band_us
 * @param {number} steps
 */
function axisFor(times, band_us, steps) {
  const first = times.length ? Math.min(...times) : 0;
  const last = Math.max(first, ...times) + band_us;
  const rough = Math.max(last - first, 1000) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const from = Math.max((Math.ceil(first / step) - 1) * step, Math.min(first, 0));
  const count = Math.floor((last - from) / step) + 1;
  /** @param {number} us */
  const share = (us) => `${(100 * us) / (count * step)}%`;
  const ticks = Array.from({ length: count + 1 }, (_, at) => from + at * step);
  /** @param {number} us */
  const place = (us) => share(us - from);
  return { ticks, share, place, pitch: share(step) };
}

/**
 * Someone who pressed may have left the table since.
 * @type {(lane: Lane, players: Player[]) => Look}
 */
const lookOf = ({ seat }, players) =>
  players.find((player) => player.seat === seat) ?? { seat, hue: 0, shape: "circle" };

/**
 * @param {Lane} one
 * @param {Look} look
 * @param {number[]} times
 * @param {number} band_us
 * @param {Axis} axis
 */
function lane(one, look, times, band_us, axis) {
  const { seat, time_us, note, marked } = one;
  const timed = time_us !== null;
  const gap_us = (time_us ?? 0) - Math.min(...times);
  const style = {
    "--at": axis.place(time_us ?? 0),
    "--band": axis.share(band_us),
    "--pitch": axis.pitch,
  };
  return h(
    "div.lane",
    { "data-key": `${seat} ${time_us}`, is: { marked }, style: colourOf(look.hue) },
    disc(look, marked),
    phrase("span.who", nameOf(one)),
    h("span.course", { style }, timed ? [h("span.run"), h("span.band")] : note),
    h("span.time", {}, timed && milliseconds(time_us)),
    h("span.gap", {}, timed && gap_us > 0 && gap_us !== time_us && `+${milliseconds(gap_us)}`),
    h("span.note", {}, timed && note),
  );
}

/** @param {Axis} axis */
function ruler({ ticks, place }) {
  /** @param {number} us */
  const tick = (us) => h("span", { style: { left: place(us) } }, figures(us / 1000));
  return h("div.ruler", { "aria-hidden": "true" }, ticks.map(tick));
}
