// Draws the faces that the server names: <span class="animal" data-animal="cat">.

import { ANIMALS } from "./art/animals.js";
import { findAll } from "./dom.js";
import { mascot } from "./mascot.js";

/** @param {ParentNode} within */
export function drawAnimals(within) {
  for (const holder of findAll(".animal[data-animal]", within)) {
    const { animal = "", colour, bot, ghost } = holder.dataset;
    // Away from a table there is no seat, and each animal wears a colour that stands out from its fur.
    const seat = colour ? Number(colour) : (Object.keys(ANIMALS).indexOf(animal) + 1) % 12;
    holder.replaceChildren(mascot(seat, { animal, bot: bot !== undefined, ghost: ghost !== undefined }));
  }
}
