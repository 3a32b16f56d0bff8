// Draws the cards of decks/face.html, and names them for screen readers.

import { element } from "../../lib/dom.js";
import { faceLanguage, faceName, faceOf } from "../../table/decks/faces.js";

for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-draw]"))) {
  const { draw, text = "" } = holder.dataset;
  const deck = { title: "", cards: { shown: { group: 0, text, draw } } };
  const name = element("bdi", "visually-hidden", faceName("shown", deck));
  if (faceLanguage("shown", deck)) name.lang = faceLanguage("shown", deck);
  holder.replaceChildren(faceOf("shown", deck), name);
}
