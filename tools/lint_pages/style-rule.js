// An ESLint rule against CSS that the oldest browsers lack.
//
// A declaration may use anything if the one before it is its fallback. That fails where it has a
// `var()`: a browser then accepts it unread, and throws both away when it comes to use it.

import { browsersWithout, data, missing } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
/** Safari gained `inset` and gaps in flex boxes together, and only the first can be asked about. */
const WITHOUT_FLEX_GAP = "not (inset: 0)";
const UNITS = [
  [/^cq/, types.length.container_query_length_units],
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
];
const FUNCTIONS = {
  ...types["basic-shape"],
  ...types["easing-function"],
  ...types["transform-function"],
  ...types.image,
  ...types.gradient,
  ...types.color,
  ...types,
};

/**
 * Lists the units, functions and keywords in a value, each with its node of the data.
 * @param {string} property
 * @param {string} value
 * @returns {[string, object | undefined][]}
 */
function featuresIn(property, value) {
  const bare = value.replace(/"[^"]*"|url\([^)]*\)|--[\w-]+|#\w+/g, "");
  const words = bare.matchAll(/([\d.]*)([a-z][a-z\d-]*)(\(?)/gi);
  return [...words].flatMap(([, number, word, bracket]) => {
    if (number) return [[word, UNITS.find(([start]) => start.test(word))?.[1] ?? types.length[word]]];
    if (bracket) return [[`${word}()`, FUNCTIONS[word]]];
    const known = properties[property];
    const features = [known?.[word], known?.context_flex?.[`${word}_in_flex`]];
    return features.map((feature) => [`${property}: ${word}`, feature]);
  });
}

export default {
  meta: {
    type: "problem",
    // The names of features without which a page only looks plainer.
    schema: [{ type: "array", items: { type: "string" } }],
  },
  create({ sourceCode, options: [harmless = []], report }) {
    const text = (node) => sourceCode.getText(node).trim();
    const gapped = new Map(); // the selector of a flex box with a gap -> its `gap`
    const spaced = new Set(); // the selectors whose children have margins in its place

    function check(node, name, feature, prefix) {
      const browsers = harmless.includes(name) ? [] : browsersWithout(feature, prefix);
      if (browsers.length) report({ loc: node.loc, message: missing(name, browsers) });
    }

    function checkDeclaration(node, at, all) {
      const { property } = node;
      if (harmless.includes(property) || property.startsWith("-webkit-")) return;
      const prefixed = all.some((other) => other.property === `-webkit-${property}`);
      check(node, property, properties[property], prefixed ? "-webkit-" : "");
      if (prefixed) return;
      if (all[at - 1]?.property === property && !text(node.value).includes("var(")) return;
      for (const [name, feature] of featuresIn(property, text(node.value))) {
        check(node, name, feature);
      }
    }

    const checkSelector = (node) => check(node, `:${node.name}`, selectors[node.name]);
    const selectorsOf = (rule) => rule.prelude.children.map(text);

    return {
      PseudoClassSelector: checkSelector,
      PseudoElementSelector: checkSelector,
      "Rule Rule, NestingSelector": (node) => check(node, "nesting", selectors.nesting),
      Feature: (node) => check(node, node.name, atRules.media[node.name]),
      FeatureRange: (node) => check(node, "a range in a query", atRules.media.range_syntax),
      Atrule(node) {
        check(node, `@${node.name}`, atRules[node.name]);
        if (node.name !== "supports" || text(node.prelude) !== WITHOUT_FLEX_GAP) return;
        for (const selector of node.block.children.flatMap(selectorsOf)) {
          spaced.add(selector.match(/^:where\((.*?)\)( >|::)/)?.[1]);
        }
      },
      Rule(rule) {
        const all = rule.block.children.filter(({ type }) => type === "Declaration");
        all.forEach(checkDeclaration);
        const gap = all.find(({ property }) => /^(row-|column-)?gap$/.test(property));
        if (gap && all.some((each) => /^display: (inline-)?flex/.test(text(each)))) {
          for (const selector of selectorsOf(rule)) gapped.set(selector, gap);
        }
      },
      "StyleSheet:exit"() {
        for (const [selector, gap] of gapped) {
          if (spaced.has(selector)) continue;
          const lack = missing("flex gap", browsersWithout(properties.gap.flex_context));
          const cure = `Give \`:where(${selector}) > *\` margins under \`@supports ${WITHOUT_FLEX_GAP}\`.`;
          report({ loc: gap.loc, message: `${lack} ${cure}` });
        }
      },
    };
  },
};
