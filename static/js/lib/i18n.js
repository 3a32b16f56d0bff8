// Django's JavaScript catalog is a classic script that base.html loads first. This hands it to the modules.

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {{point: string, days: string[], list: Record<string, string>}} formats See common/locales.py.
 */
export const { gettext, ngettext, pgettext, formats } = /** @type {Catalog} */ (/** @type {any} */ (globalThis).django);

const TURNS_TEXT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const ISOLATED = /\u2068([^\u2069]*)\u2069/g;

/**
 * Marks a name or a face, which dom.js then keeps apart from its sentence: a browser must not translate it, and
 * what follows a right-to-left one must not swap places.
 * @param {string} name
 */
export function isolated(name) {
  // A name from a log may hold marks of its own, which would close ours early.
  return `\u2068${name.replace(/[\u2066-\u2069]/g, "")}\u2069`;
}

/** @type {(text: string) => string[]} Every second piece is one that was `isolated`. */
export const pieces = (text) => text.split(ISOLATED);

/** @type {(text: string) => string} For where no element can go. Only the marks that steer the direction stay. */
export const flattened = (text) =>
  text.replace(ISOLATED, (marked, name) => (document.dir === "rtl" || TURNS_TEXT.test(name) ? marked : name));

/**
 * Fill the `%(name)s` placeholders of a translated sentence.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

// Chromium has no Frisian in Intl, and would answer in another language. So the server hands over its locale's patterns.

/** @type {(items: string[]) => string} "Ada, Bo and Cy". */
export function listOf(items) {
  if (items.length < 2) return items.join("");
  const last = items.length === 2 ? "2" : "end";
  return items.reduce((others, next, at) =>
    fill(formats.list[at === items.length - 1 ? last : "middle"], { others, next }),
  );
}

/** @type {(number: number) => string} */
export const decimal = (number) => String(number).replace(".", formats.point);
