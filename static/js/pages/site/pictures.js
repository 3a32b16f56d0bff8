// Draws the cards that illustrate a page: <span class="picture" data-face="7H">, or a back.
// A picture card has no suit, so its rank is enough.

import { cardBack, cardFace, deckOf } from "../../lib/cards.js";
import { findAll } from "../../lib/dom.js";

for (const holder of findAll(".picture[data-face]")) {
  const { face = "back", deck } = holder.dataset;
  holder.replaceChildren(face === "back" ? cardBack() : cardFace(face, deckOf(deck)));
}
