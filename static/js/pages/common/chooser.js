// The grid of templates/common/my_animal.html. Any [data-choose-animal] opens it, for one seat if it has an `occupant`.

import { drawAnimals } from "../../lib/animals.js";
import { closeDialog, openDialog } from "../../lib/dialog.js";
import { find, findAll } from "../../lib/dom.js";
import { GIVE_UP_MS, submit, wait } from "../../lib/requests.js";

const CHEER_MS = 550;
// The second half of a double tap would land on whichever animal has come under the finger.
const SETTLE_MS = 350;

// Out of the part of the page that it came in, which may be hidden.
const dialog = /** @type {HTMLDialogElement} */ (document.body.appendChild(find("#animal-chooser")));
const choices = /** @type {HTMLButtonElement[]} */ (findAll("[aria-pressed]", dialog));
const errors = find(".errors", dialog);
/** @type {HTMLElement | null} */
let opener = null;
let openedAt = 0;
let busy = false;

/** @param {string | undefined} animal */
function mark(animal) {
  for (const choice of choices) {
    choice.setAttribute("aria-pressed", String(choice.value === animal));
    choice.querySelector("svg")?.removeAttribute("data-mood");
  }
}

/** @param {HTMLElement} button */
function open(button) {
  [opener, openedAt] = [button, performance.now()];
  errors.replaceChildren();
  const now = button.querySelector(".animal-huddle") ? undefined : button.querySelector("svg")?.dataset.face;
  mark(now);
  openDialog(dialog, button);
  (choices.find((choice) => choice.value === now) ?? choices[0]).focus();
}

/** @param {string} animal */
function send(animal) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_MS);
  const { url = "", token = "" } = dialog.dataset;
  return submit(url, { animal, occupant: opener?.dataset.occupant ?? "" }, token, patience.signal);
}

/** @param {HTMLButtonElement} choice */
async function choose(choice) {
  const before = choices.find((each) => each.getAttribute("aria-pressed") === "true")?.value;
  mark(choice.value);
  choice.querySelector("svg")?.setAttribute("data-mood", "cheer");
  errors.replaceChildren();
  busy = true;
  const [{ animal, message }] = await Promise.all([send(choice.value), wait(CHEER_MS)]);
  busy = false;
  if (!animal) {
    mark(before);
    return errors.append(message ?? "");
  }
  for (const holder of findAll(".animal[data-mine]")) holder.dataset.animal = animal;
  drawAnimals(document);
  find("#my-animal-name").textContent = choices.find((each) => each.value === animal)?.textContent ?? "";
  closeDialog(dialog);
}

document.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("[data-choose-animal]");
  if (button instanceof HTMLElement && !dialog.hasAttribute("open")) open(button);
});
dialog.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (!button || (click.detail > 0 && performance.now() - openedAt < SETTLE_MS)) return;
  if (!button.value) closeDialog(dialog);
  else if (!busy) choose(button);
});
// The deal does not wait for somebody who is still choosing.
new MutationObserver(() => document.body.classList.contains("at-table") && closeDialog(dialog)).observe(document.body, {
  attributeFilter: ["class"],
});
