// Remembers how quick the player likes the bots to be.

import { recall, remember } from "../../lib/remembered.js";

for (const choice of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".levels input"))) {
  // A form that comes back with errors keeps what was sent.
  if (choice.value === recall("level") && !choice.form?.hasAttribute("data-bound")) choice.checked = true;
  choice.addEventListener("change", () => remember("level", choice.value));
}
