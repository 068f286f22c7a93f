// Making elements, and bringing a page up to date without disturbing it.

import { directionOf } from "./words.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf The last three are left out.
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 * @typedef {{
 *   is?: Record<string, unknown>,
 *   style?: Record<string, string | number>,
 *   [attribute: string]: unknown,
 * }} Attributes `is` has the classes that depend on something.
 */

const THE_READERS = ["open", "data-down"]; // attributes that a patch leaves alone
const SVG_TAGS = new Set(
  "svg g path circle ellipse rect line polygon polyline text tspan".split(" "),
);

/**
 * The element with this id, which the page's template must have.
 * @param {string} id
 */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const $select = (id) => /** @type {HTMLSelectElement} */ ($(id));

/** @type {(formId: string, name: string) => HTMLInputElement} */
export const field = (formId, name) =>
  /** @type {HTMLInputElement} */ (find($(formId), `[name="${name}"]`));

/**
 * The first match within `root`, where there must be one.
 * @type {(root: ParentNode, selector: string) => HTMLElement}
 */
export const find = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * The nearest match at or above an event's target.
 * @type {(target: EventTarget | null, selector: string) => HTMLElement | null}
 */
export const closest = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * An element. Strings become text nodes, so nothing that is passed here can be markup.
 * @param {string} tagAndClasses
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { is = {}, style = {}, ...plain } = attributes;
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, `${value}`);
  for (const [name, value] of Object.entries(plain)) {
    if (present(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * An element that holds one phrase, and runs the way that the phrase does.
 * @param {string} tagAndClasses
 * @param {string} text
 * @param {Attributes} attributes
 */
export const phrase = (tagAndClasses, text, attributes = {}) =>
  h(tagAndClasses, { dir: directionOf(text), ...attributes }, text);

/**
 * A picture, as a function that makes a copy of it. Give it only markup from the source.
 * @param {string} viewBox
 * @param {string} markup
 * @returns {(attributes?: Attributes) => Element} With an `aria-label`, it is read out.
 */
export function drawing(viewBox, markup) {
  const original = h("svg");
  original.innerHTML = markup;
  const id = drawings.push(() => original.cloneNode(true)) - 1;
  return (attributes = {}) => {
    const spoken = attributes["aria-label"] ? { role: "img" } : { "aria-hidden": "true" };
    return h("svg.art", { viewBox, "data-drawing": id, ...spoken, ...attributes });
  };
}

/** @type {(() => Node)[]} `patch` copies one only where the page does not have it already. */
const drawings = [];

/** @param {unknown} value */
const present = (value) => value !== null && value !== undefined && value !== false;

/** @type {(children: Child[]) => Node[]} */
const nodesOf = (children) =>
  children
    .flat(2)
    .filter(present)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * Gives `parent` these children, keeping every node that is already there, and with it focus,
 * typing and a finger's press. A node whose `data-key` changes is new, and so animates.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  adopt(parent, nodesOf(children));
  for (const empty of parent.querySelectorAll("[data-drawing]:empty")) {
    empty.append(...drawings[Number(empty.getAttribute("data-drawing"))]().childNodes);
  }
}

/** @type {(parent: Element, children: Node[]) => void} */
function adopt(parent, children) {
  const spare = [...parent.childNodes];
  const identities = spare.map(identity);
  const nodes = children.map((fresh) => {
    const at = identities.indexOf(identity(fresh));
    if (at < 0) return fresh;
    identities.splice(at, 1);
    return updated(spare.splice(at, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")} ${node.getAttribute("data-drawing")}`
    : node.nodeName;

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function updated(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    copyAttributes(/** @type {HTMLElement | SVGElement} */ (old), fresh);
    if (!fresh.hasAttribute("data-drawing")) adopt(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  return old;
}

/**
 * @param {HTMLElement | SVGElement} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (THE_READERS.includes(name) || value === old.getAttribute(name)) continue;
    if (name === "style")
      old.style.cssText = value ?? ""; // the page's policy bars the attribute
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (name === "value" && "value" in old && old !== document.activeElement) old.value = value;
  }
}

/**
 * One listener for whatever matches, now or later: patched nodes carry data, not handlers.
 * @template {keyof HTMLElementEventMap} Type
 * @param {EventTarget} root
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: HTMLElementEventMap[Type]) => void} handle
 */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const element = closest(event.target, selector);
    if (element) handle(element, /** @type {HTMLElementEventMap[Type]} */ (event));
  });
}
