// The answer clock: a stopwatch whose ring runs down. It is 1 em wide, so set its font size.

import { figures, h, t } from "/static/kit.js";

import { STOPWATCH } from "./art.js";

/** @import { Clock } from "./data.js" */

const LAST_SECONDS = 3;

/** @param {Clock} clock */
export const stopwatch = ({ left, of }) =>
  h(
    "div.stopwatch",
    {
      role: "timer",
      "aria-label": t("Seconds left: {seconds}", { seconds: left }),
      is: { urgent: left <= LAST_SECONDS, long: of > 99 },
    },
    STOPWATCH(),
    h(
      "svg.ring",
      { viewBox: "0 0 100 112", "aria-hidden": "true" },
      h("path", {
        d: "M50 28a35 35 0 1 0 .01 0",
        pathLength: 100,
        style: { "stroke-dashoffset": 100 - (100 * left) / of },
      }),
    ),
    h("b", { "data-key": left }, figures(left)),
  );
