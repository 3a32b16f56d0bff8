// Keeps New table's Rated badge true. The server is asked, since only it knows every game's rules.

import { find } from "../../lib/dom.js";
import { drawRated } from "./rated.js";

// Lets the form's own script fill in a preset first, and a typist finish.
const SETTLE_MS = 150;
const PERSONAL = ["csrfmiddlewaretoken", "once", "name", "animal"];

const badge = find("#rated");
const form = /** @type {HTMLFormElement} */ (badge.closest("form"));
let timer = 0;
let latest = new AbortController();

async function ask() {
  latest = new AbortController();
  const { signal } = latest;
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  for (const name of PERSONAL) fields.delete(name);
  const answer = await fetch(`${badge.dataset.ask}?${fields}`, { signal })
    .then((response) => response.json())
    .catch(() => ({ unrated: "unknown" }));
  if (!signal.aborted) drawRated(answer);
}

function askSoon() {
  latest.abort();
  clearTimeout(timer);
  timer = setTimeout(ask, SETTLE_MS);
}

form.addEventListener("input", askSoon);
// After the Back button, the browser puts back what was chosen.
addEventListener("pageshow", askSoon);
