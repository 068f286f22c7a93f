// The linter refuses each kind of thing that the oldest browsers lack, and accepts its cure.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";

import config from "./eslint.config.js";

const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: config });
const FLEX = "a { display: flex; gap: 1em }";

/** A file's name, its text, and what the complaint must say. With no words, there must be none. */
const CASES = [
  ["a.js", 'Object.hasOwn({}, "a");', "Object.hasOwn is missing from Safari 14"],
  ["a.js", "export class A { #a() {} b() { this.#a(); } }", "Private"],
  ["a.js", "export class A { a = 1; }", "field"],
  ["a.js", "export const last = (list) => list.at(-1);", "at() is missing"],
  ["a.js", "export const ask = (dialog) => dialog.showModal();", "showModal() is missing"],
  ["a.js", "export const a = /(?<=a)b/;", "lookbehind"],
  ["a.js", "export const a = /a/d;", "'d' flag"],
  ["a.js", "await 1;", "await"],
  ["a.js", "structuredClone({});", "structuredClone is missing"],
  ["a.js", "new AudioContext();", "AudioContext is missing"],
  ["a.js", "new window.AudioContext();", "AudioContext is missing"],
  ["a.js", "new GainNode();", "GainNode is missing"],
  ["a.js", "AbortSignal.timeout(1);", "AbortSignal.timeout is missing"],
  ["a.js", "navigator.wakeLock.request();", "navigator.wakeLock is missing"],
  ["a.js", "navigator.wakeLock?.request();"],
  ["a.js", "nowhere();", "not defined"],
  ["too-old.js", "(() => 1)();", "Parsing error"],
  ["a.css", "a { height: 100dvh }", "dvh is missing"],
  ["a.css", "a { height: 100vh; height: 100dvh }"],
  ["a.css", "a { width: 1em; width: calc(1cqw * var(--a)) }", "cqw is missing"],
  ["a.css", "a { --width: 40cqw }", "cqw is missing"],
  ["a.css", "a { inset: 0 }", "inset is missing"],
  ["a.css", "a { aspect-ratio: 1 }", "aspect-ratio is missing"],
  ["a.css", "a { rotate: 1deg }", "Chrome 90"],
  ["a.css", "a { align-items: end }", "align-items: end is missing"],
  ["a.css", "a { color: color-mix(in srgb, red, blue) }", "color-mix() is missing"],
  ["a.css", "a { user-select: none }", "user-select is missing"],
  ["a.css", "a:has(b) { color: red }", ":has is missing"],
  ["a.css", "a:focus-visible { color: red }", ":focus-visible is missing"],
  ["a.css", "a { b { color: red } }", "nesting is missing"],
  ["a.css", "@layer a;", "@layer is missing"],
  ["a.css", "@media (width > 1px) { a { color: red } }", "a range in a query is missing"],
  ["a.css", FLEX, "flex gap is missing"],
  ["a.css", `${FLEX} @supports not (inset: 0) { :where(a) > * + * { margin-left: 1em } }`],
  ["a.css", ":is(a, b) { display: grid; gap: 1em }"],
];

for (const [name, text, words] of CASES) {
  test(`${words ? "refuses" : "accepts"} ${text}`, async () => {
    const [{ messages }] = await eslint.lintText(text, { filePath: `console/${name}` });
    const said = messages.map(({ message }) => message).join("\n");
    assert.ok(words ? said.toLowerCase().includes(words.toLowerCase()) : !said, said);
  });
}
