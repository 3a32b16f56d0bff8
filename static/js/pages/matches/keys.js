// Which key does what. Keys go by position (`code`), so neither the keyboard's layout nor Caps Lock matters.

import { pgettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/remembered.js";

/** A job is "who.what". `solo` plays alone on this device; 0 to 3 share it; `all` is for everybody. */
const DEFAULTS = /** @type {Record<string, string>} */ ({
  "solo.flip": "KeyF",
  "solo.snap": "Space",
  "solo.pot": "KeyJ",
  "0.flip": "KeyS",
  "0.snap": "KeyA",
  "0.pot": "KeyZ",
  "1.flip": "KeyK",
  "1.snap": "KeyL",
  "1.pot": "KeyM",
  "2.flip": "KeyG",
  "2.snap": "KeyV",
  "2.pot": "KeyB",
  "3.flip": "ArrowLeft",
  "3.snap": "ArrowDown",
  "3.pot": "ArrowRight",
  "all.pause": "KeyP",
  "all.read": "KeyR",
});

/** @type {Record<string, string>} */
const SYMBOLS = { Space: pgettext("key", "Space"), ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * @param {string} name
 * @returns {Record<string, string>}
 */
function stored(name) {
  try {
    return { ...JSON.parse(recall(name) ?? "{}") };
  } catch {
    return {};
  }
}

let chosen = stored("keys");
/** What is printed on this keyboard's keys, as far as we know. */
const printed = stored("key-labels");

/** @param {string} job */
const codeFor = (job) => String(chosen[job] ?? DEFAULTS[job]);

/** @param {string} job */
export function keyLabel(job) {
  const code = codeFor(job);
  return SYMBOLS[code] ?? printed[code] ?? code.replace(/^(Key|Digit)/, "");
}

/** @type {(code: string, jobs: string[]) => string | undefined} */
export const jobOf = (code, jobs) => jobs.find((job) => codeFor(job) === code);

/**
 * Give a job a key. Another job that could be in use at the same time and had that key gets the old one in exchange.
 * @param {string} job
 * @param {KeyboardEvent} press
 */
export function bind(job, { code, key }) {
  const kind = (/** @type {string} */ name) => name.replace(/^\d/, "shared").split(".")[0];
  const rivals = Object.keys(DEFAULTS).filter(
    (other) => [kind(job), "all"].includes(kind(other)) || kind(job) === "all",
  );
  for (const other of rivals) if (other !== job && codeFor(other) === code) chosen[other] = codeFor(job);
  chosen[job] = code;
  if (key.length === 1) printed[code] = key.toUpperCase();
  remember("keys", JSON.stringify(chosen));
  remember("key-labels", JSON.stringify(printed));
}

export function resetKeys() {
  chosen = {};
  remember("keys", "{}");
}

/** Some browsers can say what the keys are called. Elsewhere they are named as on a QWERTY keyboard until changed. */
export async function learnLayout() {
  /** @type {Map<string, string> | undefined} */
  // eslint-disable-next-line compat/compat -- as said above
  const layout = await /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, key] of layout ?? []) printed[code] = key.toUpperCase();
}
