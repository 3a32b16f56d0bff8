// Django's JavaScript catalog is a classic script that base.html loads first. This hands it to the modules.

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */
export const { gettext, ngettext, pgettext } = /** @type {Catalog} */ (/** @type {any} */ (globalThis).django);

/**
 * Fill the `%(name)s` placeholders of a translated sentence.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

// Browsers have no Frisian in Intl, and would answer in another language. So lists and numbers use the catalog.

/** @type {(items: string[]) => string} "Ada, Bo and Cy". */
export function listOf(items) {
  if (items.length < 2) return items.join("");
  return fill(gettext("%(others)s and %(last)s"), {
    others: items.slice(0, -1).join(", "),
    last: items[items.length - 1],
  });
}

/** @type {(number: number) => string} */
export const decimal = (number) => String(number).replace(".", pgettext("decimal mark", "."));
