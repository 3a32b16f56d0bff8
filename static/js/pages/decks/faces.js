// Draws the cards of decks/face.html, and names them for screen readers.

import { findAll } from "../../lib/dom.js";
import { faceOf, nameElement } from "../../table/decks/faces.js";
import { withPictures } from "../../table/decks/pictures.js";

withPictures(() => {
  for (const holder of findAll("[data-draw]")) {
    const deck = { title: "", cards: { shown: { group: 0, text: "", ...holder.dataset } } };
    const name = nameElement("shown", deck);
    name.className = "visually-hidden";
    holder.replaceChildren(faceOf("shown", deck), name);
  }
});
