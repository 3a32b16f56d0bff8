// Shows the chosen preset's values under "More options". Without this script they stay empty, which means the same.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-table"));
const paces = /** @type {HTMLElement} */ (form.querySelector(".paces"));
/** @type {Record<string, Record<string, string | number | boolean>>} */
const presets = JSON.parse(document.getElementById("presets")?.textContent ?? "{}");

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));
/** @param {string} selector */
const all = (selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector))];
const preset = () => presets[control("preset").value];

/** @param {{keepTyped: boolean}} how */
function showPreset({ keepTyped }) {
  const { game, ...options } = preset();
  for (const part of all("[data-game]")) {
    part.hidden = !part.dataset.game?.split(" ").includes(String(game));
    // Or a slip in a field that is out of sight would be sent, and refused.
    for (const field of part.querySelectorAll("input")) field.disabled = part.hidden;
  }
  const typedPace = keepTyped && control("pace_ms").value;
  for (const [name, value] of Object.entries(options)) {
    if (keepTyped && control(name).value) continue;
    const onOrOff = value ? "on" : "off";
    control(name).value = typeof value === "boolean" ? onOrOff : String(value);
  }
  for (const pace of paces.querySelectorAll("input")) pace.value = pace.dataset[String(game)] ?? "";
  setPace(typedPace || usualPace());
}

/** A deck may need longer than its preset gives. */
function usualPace() {
  const decks = all("[name=deck]:checked:enabled").map((deck) => Number(deck.dataset.pace));
  return String(Math.max(Number(preset().pace_ms), ...decks));
}

/** @param {string} ms */
function setPace(ms) {
  if (control("pace_ms").value !== ms) control("pace_ms").value = ms;
  for (const pace of paces.querySelectorAll("input")) pace.checked = pace.value === ms;
}

form.addEventListener("input", (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "preset") showPreset({ keepTyped: false });
  if (name === "tables") control("deck").value = "times";
  if (name === "deck" || name === "tables") setPace(usualPace());
  if (name === "pace" || name === "pace_ms") setPace(value);
});

// After the Back button, the browser has only now put back what was chosen.
addEventListener("pageshow", () => setTimeout(() => showPreset({ keepTyped: true })));

for (const asUsual of all('[type=radio][value=""]')) asUsual.closest("label")?.remove();
paces.hidden = false;
