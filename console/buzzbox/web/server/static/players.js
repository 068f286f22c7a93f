import { h } from "./dom.js";
import { figures, t } from "./words.js";

export const nameOf = ({ seat, name, kind }) =>
  name || (kind === "bot" ? t("Bot {seat}", { seat }) : t("Seat {seat}", { seat }));

/** A seat's number in its colour. A lit lamp fills it and rings it, for those who see no colour. */
export function disc(seat, lamp = false) {
  const label = lamp ? t("Seat {seat}, lamp lit", { seat }) : t("Seat {seat}", { seat });
  const attributes = { is: { lit: lamp }, style: colourOf(seat), role: "img", "aria-label": label };
  return h("span.seat-disc", attributes, figures(seat));
}

// The golden angle keeps neighbours far apart, however many there are.
export const colourOf = (seat) => ({
  "--seat": `hsl(${Math.round(seat * 137.5 + 50) % 360} 85% 72%)`,
});

export const milliseconds = (us, digits = 3) => figures((us / 1000).toFixed(digits));
