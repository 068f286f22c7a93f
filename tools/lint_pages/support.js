// What the oldest browsers that Buzzbox supports can do, by MDN's browser-compat-data.

import data from "@mdn/browser-compat-data" with { type: "json" };

export { data };

/** static/too-old.js turns away what is older, and docs/reference/web.md names these too. */
const OLDEST = { safari: 14, safari_ios: 14, chrome: 90, chrome_android: 90 };

/**
 * Names the oldest browsers that lack a feature. A partial implementation counts as having it.
 * @param {object | undefined} feature A node of the data. One that is not there lacks nothing.
 * @param {string} prefix A vendor's prefix that the page also gives, if any.
 * @returns {string[]}
 */
export function browsersWithout(feature, prefix = "") {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = (version) => (span) =>
    !span.flags &&
    !span.alternative_name &&
    (!span.prefix || span.prefix === prefix) &&
    parseFloat(String(span.version_added).replace("≤", "")) <= version &&
    !(parseFloat(span.version_removed) <= version);
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some(has(version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/**
 * Words a complaint.
 * @param {string} name
 * @param {string[]} browsers
 * @returns {string}
 */
export const missing = (name, browsers) => `${name} is missing from ${browsers.join(", ")}.`;
