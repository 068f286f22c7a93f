// Making elements, and bringing a page up to date without disturbing it.

import { directionOf } from "./words.js";

const SVG_TAGS = new Set(["svg", "path"]);

export const $ = (id) => document.getElementById(id);

/** An element. Strings become text nodes, so nothing that is passed here can be markup. */
export function h(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { is = {}, style = {}, ...plain } = attributes;
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(plain)) {
    if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(present));
  return element;
}

/** An element that holds one phrase, and runs the way that the phrase does. */
export const phrase = (tagAndClasses, text, attributes = {}) =>
  h(tagAndClasses, { dir: directionOf(text), ...attributes }, text);

const present = (value) => value !== null && value !== undefined && value !== false;

/**
 * Gives `parent` these children, keeping every node that is already there, and with it focus,
 * typing and a finger's press. A node whose `data-key` changes is new, and so animates.
 */
export function patch(parent, ...children) {
  const wanted = children.flat(Infinity).filter(present);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const fresh = child instanceof Node ? child : new Text(child);
    const at = spare.findIndex((old) => identity(old) === identity(fresh));
    return at < 0 ? fresh : updated(spare.splice(at, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;

function updated(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // `open` is the reader's
    if (name === "style")
      old.style.cssText = value ?? ""; // the page's policy bars the attribute
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (name === "value" && old !== document.activeElement) old.value = value;
  }
  patch(old, [...fresh.childNodes]);
  return old;
}

/** One listener for whatever matches, now or later: patched nodes carry data, not handlers. */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}
