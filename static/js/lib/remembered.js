// Choices kept on this device. A browser may refuse storage; a choice then lasts until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`snap.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`snap.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}
