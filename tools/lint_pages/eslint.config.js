// `make lint-pages`: ESLint's recommended rules, and nothing that Safari 14 or Chrome 90 lacks.

import css from "@eslint/css";
import js from "@eslint/js";
import esX from "eslint-plugin-es-x";
import globals from "globals";

import scriptRule from "./script-rule.js";
import styleRule from "./style-rule.js";

const oldest = { rules: { scripts: scriptRule, styles: styleRule } };

/** Without one of these, a page only looks plainer. */
const HARMLESS = [
  "accent-color",
  "border-end-end-radius",
  "border-end-start-radius",
  "border-start-end-radius",
  "border-start-start-radius",
  "cursor",
  "overscroll-behavior",
  "text-wrap",
  "word-break: auto-phrase",
];

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tools/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["{console,engines}/**/*.js"], ...esX.configs["flat/restrict-to-es2021"] },
  {
    files: ["{console,engines}/**/*.js"],
    languageOptions: { globals: globals.browser },
    plugins: { oldest },
    rules: {
      "oldest/scripts": "error",
      "es-x/no-regexp-lookbehind-assertions": "error", // it is ES2018, but came in Safari 16.4
    },
  },
  {
    // It must run in the browsers that can run nothing else.
    files: ["console/**/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  {
    files: ["{console,engines}/**/*.css"],
    language: "css/css",
    plugins: { css, oldest },
    rules: { "oldest/styles": ["error", HARMLESS] },
  },
  {
    // These only tidy the class report on paper, and break a very long name.
    files: ["console/**/classroom/templates/*.css"],
    rules: {
      "oldest/styles": ["error", ["@page", "break-after", "overflow-wrap", "padding-block"]],
    },
  },
];
