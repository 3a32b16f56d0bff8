import { flattened, pieces } from "../i18n.js";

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
