// The grid of templates/common/my_animal.html. Any [data-choose-animal] opens it, for one seat if it has an `occupant`.

import { gettext } from "../i18n.js";
import { find, findAll, wait } from "../live/parts.js";
import { drawAnimals } from "./animals.js";

const CHEER_MS = 550;
// The second half of a double tap would land on whichever animal has come under the finger.
const SETTLE_MS = 350;
const GIVE_UP_MS = 8000;

// Out of the part of the page that it came in, which may be hidden.
const dialog = /** @type {HTMLDialogElement} */ (document.body.appendChild(find("#animal-chooser")));
const choices = /** @type {HTMLButtonElement[]} */ (findAll("[aria-pressed]", dialog));
const errors = find(".errors", dialog);
// newer: without it, the styles of a makeshift dialog apply
const isNative = typeof dialog.showModal === "function";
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
  // newer: only where it is native
  if (isNative) dialog.showModal();
  else dialog.setAttribute("open", "");
  (choices.find((choice) => choice.value === now) ?? choices[0]).focus();
}

function close() {
  if (!dialog.hasAttribute("open")) return;
  if (isNative) dialog.close();
  else dialog.removeAttribute("open");
  opener?.focus();
}

/** @type {(animal: string) => Promise<{animal?: string, message?: string}>} */
async function send(animal) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? dialog.dataset.token ?? "";
  const body = new URLSearchParams({ animal, occupant: opener?.dataset.occupant ?? "", csrfmiddlewaretoken: token });
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_MS);
  try {
    const request = { method: "POST", body, headers: { Accept: "application/json" }, signal: patience.signal };
    return await (await fetch(dialog.dataset.url ?? "", request)).json();
  } catch {
    return { message: gettext("That did not get through. Please try again.") };
  }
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
  close();
}

document.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("[data-choose-animal]");
  if (button instanceof HTMLElement && !dialog.hasAttribute("open")) open(button);
});
dialog.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (!button || (click.detail > 0 && performance.now() - openedAt < SETTLE_MS)) return;
  if (!button.value) close();
  else if (!busy) choose(button);
});
// The deal does not wait for somebody who is still choosing.
new MutationObserver(() => document.body.classList.contains("at-table") && close()).observe(document.body, {
  attributeFilter: ["class"],
});
if (!isNative) {
  dialog.classList.add("makeshift");
  dialog.setAttribute("role", "dialog");
  addEventListener("keydown", (press) => press.key === "Escape" && close());
}
