// What the keys do now, in words.

import { t } from "./words.js";

export const KEYS = ["A", "B", "C"];

/** Whether one buzzer can stand for all of them. Large labels are a question, even when alike. */
export function allAlike({ keys, large_labels }) {
  if (large_labels || keys.some((key) => key.gesture === "chord")) return false;
  const onA = keys.filter((key) => key.key === "A").map(wording);
  return keys.every((key) => onA.includes(wording(key)));
}

export function wording({ key, label, gesture, partner }) {
  if (gesture === "hold") return t("hold: {label}", { label });
  if (gesture === "chord") return t("{key} + {partner}: {label}", { key, partner, label });
  return label;
}

export const isPlain = ({ gesture }) => gesture === "press" || gesture === "tap";

export const BAR_STEPS = 6;
