// Keeps the list of tables fresh while somebody is looking at it.

import { drawAnimals } from "./animals.js";

const EVERY_MS = 3000;
const GIVE_UP_MS = 8000;

const list = /** @type {HTMLElement} */ (document.getElementById("tables"));
const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));

async function fetchList() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_MS);
  const response = await fetch(location.href, { signal: patience.signal });
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(list.id);
}

async function refresh() {
  const fresh = await fetchList().catch(() => null);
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

async function keepFresh() {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, EVERY_MS);
}

setTimeout(keepFresh, EVERY_MS);
