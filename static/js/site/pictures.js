// Draws the cards that illustrate a page: <span class="picture" data-face="7H">, or a back.
// A picture card has no suit, so its rank is enough.

import { cardBack, cardFace } from "../cards.js";

for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".picture[data-face]"))) {
  const { face = "back", deck } = holder.dataset;
  holder.replaceChildren(face === "back" ? cardBack() : cardFace(face, deck === "pictures" ? deck : "classic"));
}
