// A menu as buttons to tap. Each carries its item's id in `data-pick`.

import { h } from "./dom.js";
import { view } from "./widgets.js";

export function choices(items) {
  return h("div.choices", {}, items.map(choice));
}

function choice({ id, label, preview, opens }) {
  const attributes = { "data-key": id, "data-pick": JSON.stringify(id), is: { opens } };
  if (!preview.length) return h("button.choice", attributes, h("bdi", {}, label));
  return h("button.choice.previewed", attributes, view(preview));
}

export const pickedId = (button) => JSON.parse(button.dataset.pick);
