// The printed deck's button, and its backs.

import { cardBack } from "../../lib/cards.js";
import { element, find, findAll, unspoken } from "../../lib/dom.js";

const backs = /** @type {HTMLInputElement} */ (find("#backs"));

backs.addEventListener("change", () => {
  for (const sheet of findAll(".sheet-backs")) sheet.remove();
  if (!backs.checked) return;
  for (const sheet of findAll(".sheet-cards")) {
    const cards = findAll(".picture", sheet).map(() => element("div", "", cardBack()));
    sheet.after(unspoken(element("div", "sheet sheet-cards sheet-backs", ...cards)));
  }
});

find("#print").addEventListener("click", () => print());
