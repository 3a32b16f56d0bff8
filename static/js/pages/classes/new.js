// A deck for children who cannot read yet is played as Junior, until the teacher chooses a kind of game herself.

import { find } from "../../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (find(".new-class"));
/** @param {string} name */
const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
let isChosen = Boolean(form.querySelector("[role=alert]")) || new URLSearchParams(location.search).has("preset");

function followDeck() {
  if (!isChosen && choice("preset")) choice("preset").value = find("[name=deck]:checked", form).dataset.preset ?? "";
}

form.addEventListener("input", (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  isChosen ||= name === "preset";
  if (name === "tables") choice("deck").value = "times";
  if (name === "deck" || name === "tables") followDeck();
  if (name === "deck" && choice("deck").value === "times") find(".option-tables").scrollIntoView({ block: "nearest" });
});
// A lesson opens on last time's choices.
if (!("remembers" in form.dataset)) followDeck();
