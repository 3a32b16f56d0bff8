// Sending pictures: one to a request, since a request holds only as much as the largest picture.

import { fill, gettext } from "../../lib/i18n.js";
import { submit } from "../../lib/requests.js";

const MAX_MEGABYTES = 20;

/** @typedef {{pictures: {key: string, text: string, url: string}[], errors: {name: string, message: string}[]}} Uploaded */

/** @type {(file: File) => Promise<Uploaded>} */
async function send(file) {
  const refused = (/** @type {string} */ message) => ({ pictures: [], errors: [{ name: file.name, message }] });
  if (file.size > MAX_MEGABYTES * 1024 * 1024) {
    return refused(fill(gettext("This picture is too large. The most is %(most)s MB."), { most: MAX_MEGABYTES }));
  }
  const token = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=csrfmiddlewaretoken]"));
  const fields = new FormData();
  fields.set("files", file);
  const { ok, message, pictures, errors } = await submit("/decks/pictures/", fields, token?.value ?? "");
  return ok ? { pictures, errors } : refused(message);
}

/**
 * Never fails: a file that is lost or refused is among the errors.
 * @param {Iterable<File>} files
 * @param {(soFar: Uploaded) => void} [onProgress] Called after each file.
 * @returns {Promise<Uploaded>}
 */
export async function upload(files, onProgress) {
  /** @type {Uploaded} */
  const all = { pictures: [], errors: [] };
  // A copy, since an input's own list empties when it is reset.
  for (const file of [...files]) {
    const { pictures, errors } = await send(file);
    all.pictures.push(...pictures);
    all.errors.push(...errors);
    onProgress?.(all);
  }
  return all;
}
