// An ESLint rule against globals, methods and properties that the oldest browsers lack.
//
// It knows no types. So a method is refused when no interface at all has one of that name in those
// browsers, and a property is checked only when it is read from a global. `a.b?.()` is a guard.

import { browsersWithout, data, missing } from "./support.js";

const INTERFACES = { ...data.api, ...data.javascript.builtins };
const INSTANCES = {
  crypto: "Crypto",
  document: "Document",
  history: "History",
  location: "Location",
  navigator: "Navigator",
  performance: "Performance",
  screen: "Screen",
  window: "Window",
};

/** @type {Map<string, object[]>} Every interface's member of each name. */
const MEMBERS = new Map();
for (const members of Object.values(INTERFACES)) {
  for (const [name, feature] of Object.entries(members)) {
    MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), feature]);
  }
}

/**
 * Finds `owner.name`, where the owner is a global such as `Object` or `navigator`.
 * @param {string} owner
 * @param {string} name
 * @returns {object | undefined}
 */
function memberOfGlobal(owner, name) {
  if (owner === "window" && name in INTERFACES) return INTERFACES[name];
  const members = INTERFACES[INSTANCES[owner] ?? owner];
  return members?.[`${name}_static`] ?? members?.[name];
}

export default {
  meta: { type: "problem", schema: [] },
  create(context) {
    const globals = new Set();
    const check = (node, name, feature) => {
      const browsers = browsersWithout(feature);
      if (browsers.length) context.report({ node, message: missing(name, browsers) });
    };
    return {
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        const declared = scope.variables.filter(({ defs }) => !defs.length);
        for (const { identifier } of declared.flatMap(({ references }) => references)) {
          const { name, parent } = identifier;
          const feature = INTERFACES[name] ?? data.api.Window[name];
          const made = parent.type === "NewExpression" && parent.callee === identifier;
          globals.add(identifier);
          check(identifier, name, (made && feature?.[name]) || feature);
        }
      },
      "MemberExpression[computed=false]"(node) {
        const { object, property, parent } = node;
        if (parent.optional && (parent.callee ?? parent.object) === node) return;
        if (globals.has(object)) {
          check(node, `${object.name}.${property.name}`, memberOfGlobal(object.name, property.name));
        } else if (parent.callee === node && object.type !== "ThisExpression") {
          const namesakes = MEMBERS.get(property.name) ?? [];
          if (namesakes.every((feature) => browsersWithout(feature).length)) {
            check(property, `${property.name}()`, namesakes[0]);
          }
        }
      },
    };
  },
};
