// A menu as buttons to tap. Each carries its item's id in `data-pick`.

import { h, phrase } from "./dom.js";
import { view } from "./widgets.js";

export function choices(items) {
  return h("div.choices", {}, distinct(items).map(choice));
}

/** A hand may hold two of a card, and one button does for both. */
function distinct(items) {
  const looks = items.map(({ label, preview }) => JSON.stringify([label, preview]));
  return items.filter((_, at) => looks.indexOf(looks[at]) === at);
}

function choice({ id, label, preview, opens }) {
  const attributes = { "data-key": id, "data-pick": JSON.stringify(id), is: { opens } };
  if (!preview.length) return h("button.choice", attributes, phrase("bdi", label));
  return h("button.choice.previewed", attributes, view(preview));
}

export const pickedId = (button) => JSON.parse(button.dataset.pick);
