// The banner of a guided round. It keeps its room from first to last, so nothing moves under a thumb.

import { fitAll } from "./fit.js";
import { $, h, patch, phrase } from "./dom.js";
import { does, fitted } from "./kit.js";
import { t } from "./words.js";

/** @import { Practice } from "./protocol.js" */

/** @type {(practice: Practice | null, options?: { maySkip: boolean }) => void} */
export function showTip(practice, { maySkip } = { maySkip: true }) {
  document.body.classList.toggle("practising", Boolean(practice));
  $("tip").hidden = !practice;
  patch(
    $("tip"),
    practice && [
      phrase("p.mark", t("Practice round")),
      fitted("said", h("div", { "data-key": practice.tip }, phrase("p", practice.tip)), {
        role: "status",
      }),
      maySkip && practice.skip && h("button", does(practice.skip), t("Skip")),
    ],
  );
  fitAll($("tip"));
}
