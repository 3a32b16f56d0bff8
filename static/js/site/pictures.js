// Draws the cards that illustrate a page: <span class="picture" data-face="7H" data-deck="pictures">, or a back.

import { cardBack, cardFace } from "../cards.js";

for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".picture[data-face]"))) {
  const { face = "back", deck } = holder.dataset;
  holder.replaceChildren(face === "back" ? cardBack() : cardFace(face, deck === "pictures" ? deck : "classic"));
}
