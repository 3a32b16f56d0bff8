// Asking the server something without leaving the page.

import { gettext } from "./i18n.js";

export const GIVE_UP_MS = 8000;

/** @type {(ms: number) => Promise<void>} */
export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
