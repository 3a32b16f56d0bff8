// Asking the server something without leaving the page.

import { gettext } from "./i18n.js";

export const GIVE_UP_MS = 8000;
// As many as a browser keeps open to one site.
const CONNECTIONS = 6;
export const PROBE_MS = 1000;

/** @type {(ms: number) => Promise<void>} */
export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * When a network dies without a word, the browser goes on using the connections that it had, and each swallows one
 * request. So all of them get one at once. Giving up on a request closes its connection.
 */
export function dropDeadConnections() {
  const probes = new AbortController();
  for (let count = 0; count < CONNECTIONS; count++)
    fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: probes.signal }).catch(() => {});
  setTimeout(() => probes.abort(), PROBE_MS);
}

/**
 * Never fails: a request that is lost comes back as a refusal.
 * @param {string} url
 * @param {Record<string, string> | FormData} fields
 * @param {string} pageToken Joining or signing in from another tab changes it, so the cookie's comes first.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ok: boolean} & Record<string, any>>} The server's JSON. A refusal has a `message`.
 */
export async function submit(url, fields, pageToken, signal) {
  const hasFiles = fields instanceof FormData && [...fields.values()].some((value) => value instanceof File);
  const body = hasFiles ? fields : new URLSearchParams(/** @type {Record<string, string>} */ (fields));
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? pageToken);
  try {
    const response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" }, signal });
    return { ...(await response.json()), ok: response.ok };
  } catch {
    return { ok: false, message: gettext("That did not get through. Please try again.") };
  }
}
