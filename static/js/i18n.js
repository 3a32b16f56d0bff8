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
