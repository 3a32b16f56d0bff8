// Making, finding and changing the elements of a page.

import { flattened, pieces } from "./i18n.js";

/** @type {(holder: Element, text: string) => (Node | string)[]} Each `isolated` name gets a <bdi>, if it is not in one. */
function nodesOf(holder, text) {
  if (holder.localName === "bdi") return [pieces(text).join("")];
  return pieces(text)
    .map((piece, index) => (index % 2 ? element("bdi", "", piece) : piece))
    .filter(Boolean);
}

/**
 * Make an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (tag === "bdi") made.translate = false;
  made.append(...children.flatMap((child) => (typeof child === "string" ? nodesOf(made, child) : child)));
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(name: string) => SVGSVGElement} Of templates/common/sprite.html. Screen readers skip it: put words by it. */
export const icon = (name) =>
  unspoken(svgElement("svg", { class: "icon" }, svgElement("use", { href: `#icon-${name}` })));

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Replace an element's children, unless it already shows what `key` stands for.
 * @param {Element} holder
 * @param {string} key
 * @param {() => (Node | string)[]} make
 */
export function show(holder, key, make) {
  if (shown.get(holder) === key) return;
  shown.set(holder, key);
  holder.replaceChildren(...make());
}

/**
 * @param {Element} holder
 * @param {string} text
 */
export function setText(holder, text) {
  if (holder.textContent !== pieces(text).join("")) holder.replaceChildren(...nodesOf(holder, text));
}

/**
 * For an attribute that holds a name. A browser translates all of an element's attributes, or none.
 * @param {Element} target
 * @param {string} attribute
 * @param {string} text
 */
export function setLabel(target, attribute, text) {
  target.setAttribute("translate", "no");
  target.setAttribute(attribute, flattened(text));
}

/**
 * A class attribute, made of the names whose value is true.
 * @param {string} always
 * @param {Record<string, unknown>} flags
 */
export function classes(always, flags) {
  return [always, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/**
 * @param {HTMLElement} target
 * @param {Record<string, number>} lengths Each becomes a CSS variable.
 */
export function setPixels(target, lengths) {
  for (const [name, length] of Object.entries(lengths)) target.style.setProperty(`--${name}`, `${length}px`);
}

/** @type {<Part extends Element>(part: Part) => Part} For a picture whose meaning is given in words elsewhere. */
export function unspoken(part) {
  part.setAttribute("aria-hidden", "true");
  return part;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} selector A <template> with one element in it. */
export function copyOf(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * Show each `data-when="creator !full"` whose facts all hold, and hide the others. One that names a fact which is not
 * given here is someone else's to switch.
 * @param {ParentNode} within
 * @param {Record<string, unknown>} facts
 */
export function showWhen(within, facts) {
  for (const part of findAll("[data-when]", within)) {
    const terms = (part.dataset.when ?? "").split(" ").map((term) => ({ name: term.replace("!", ""), term }));
    if (terms.every(({ name }) => name in facts)) {
      part.hidden = !terms.every(({ name, term }) => Boolean(facts[name]) === (name === term));
    }
  }
}

/**
 * Keep one child of `holder` for each item, so that focus and animations outlast a new state.
 * @template {{id: string | number}} Item
 * @param {HTMLElement} holder
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} make
 * @param {(part: HTMLElement, item: Item, index: number) => void} draw
 */
export function drawEach(holder, items, make, draw) {
  const wanted = new Set(items.map(({ id }) => String(id)));
  const parts = new Map(/** @type {HTMLElement[]} */ ([...holder.children]).map((part) => [part.dataset.id, part]));
  for (const [id, part] of parts) if (!wanted.has(id ?? "")) part.remove();
  items.forEach((item, index) => {
    const part = parts.get(String(item.id)) ?? make(item);
    part.dataset.id = String(item.id);
    if (holder.children[index] !== part) holder.insertBefore(part, holder.children[index] ?? null);
    draw(part, item, index);
  });
}

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
