// New table: shows under "More options" what the chosen game and switches stand for.

import { find, findAll } from "../../lib/dom.js";
import { GameChoice } from "./game-choice.js";

const form = /** @type {HTMLFormElement} */ (find(".new-table"));
const choice = new GameChoice(form);
const paces = /** @type {HTMLInputElement[]} */ (findAll(".paces input"));

form.addEventListener("input", ({ target }) => {
  const pace = choice.control("pace_ms");
  const pressed = paces.find((button) => button === target);
  if (pressed) pace.value = pressed.value;
  for (const [index, button] of paces.entries()) {
    button.value = String(choice.start.paces_ms[index]);
    button.checked = button.value === pace.value;
  }
});

// After the Back button, the browser has only now put back what was chosen.
addEventListener("pageshow", () => setTimeout(() => choice.show(choice.typed)));

for (const asUsual of findAll('[type=radio][value=""]', form)) asUsual.closest("label")?.remove();
find(".paces").hidden = false;
