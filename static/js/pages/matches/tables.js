// Keeps the list of tables fresh while somebody is looking at it.

import { drawAnimals } from "../../lib/animals.js";
import { find } from "../../lib/dom.js";
import { poll } from "../../lib/polling.js";

const EVERY_MS = 3000;

const [list, stale] = [find("#tables"), find("#stale")];

/** @param {AbortSignal} signal */
async function fetchList(signal) {
  const response = await fetch(location.href, { signal });
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(list.id);
}

/** @param {HTMLElement | null} fresh */
function draw(fresh) {
  stale.hidden = fresh !== null;
  if (fresh) drawAnimals(fresh);
  // A link that is replaced between the press and the release never gets its click.
  if (!fresh || fresh.innerHTML === list.innerHTML || list.querySelector("a:active")) return;
  const focused = list.querySelector(":focus")?.getAttribute("href");
  list.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const same = [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused);
  (same ?? list).focus({ preventScroll: true });
}

poll(EVERY_MS, fetchList, draw);
