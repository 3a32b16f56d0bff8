// Tells somebody that a rival has kept them a seat: in the page's own place for it, or else over the page.

import { drawAnimals } from "../../lib/animals.js";
import { find, findAll } from "../../lib/dom.js";
import { poll } from "../../lib/polling.js";
import { submit } from "../../lib/requests.js";

/** @typedef {{url: string | null, rival: number | null, html: string}} Kept */

const EVERY_MS = 4000;
// It may appear under a finger that was on its way to something else.
const UNTOUCHABLE_MS = 600;
/** @type {Kept} */
const NONE = { url: null, rival: null, html: "" };

const overlay = find("#kept-seat");
const holder = document.getElementById("kept-seat-here") ?? overlay;
/** @type {string | undefined} */
let shown;

/** @type {(signal: AbortSignal) => Promise<Kept | null>} Nobody is disturbed in the middle of a match. */
async function ask(signal) {
  if (document.body.classList.contains("at-table")) return NONE;
  const response = await fetch(overlay.dataset.ask ?? "", { signal, headers: { Accept: "application/json" } });
  return response.ok ? response.json() : null;
}

/** @param {Kept | null} kept */
function draw(kept) {
  if (!kept || kept.html === shown) return;
  if (!holder.firstElementChild) holder.classList.add("untouchable");
  setTimeout(() => holder.classList.remove("untouchable"), UNTOUCHABLE_MS);
  shown = kept.html;
  holder.innerHTML = kept.html;
  drawAnimals(holder);
  for (const row of findAll("[data-rival]")) row.hidden = row.dataset.rival === String(kept.rival);
}

const askNow = poll(EVERY_MS, ask, draw);

holder.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[name=for_good]");
  if (!(button instanceof HTMLButtonElement) || !button.form) return;
  event.preventDefault();
  const { action } = button.form;
  const { ok } = await submit(action, { for_good: button.value }, "");
  if (ok && button.value === "on") document.querySelector("[data-rival][hidden]")?.remove();
  askNow();
});
