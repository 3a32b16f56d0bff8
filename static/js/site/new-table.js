// Shows the chosen preset's values under "More options". Without this script they stay empty, which means the same.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-table"));
const paces = /** @type {HTMLElement} */ (form.querySelector(".paces"));
/** @type {Record<string, Record<string, string | number | boolean>>} */
const presets = JSON.parse(document.getElementById("presets")?.textContent ?? "{}");

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));

/** @param {{keepTyped: boolean}} how */
function showPreset({ keepTyped }) {
  for (const [name, value] of Object.entries(presets[control("preset").value])) {
    if (keepTyped && control(name).value) continue;
    const onOrOff = value ? "on" : "off";
    control(name).value = typeof value === "boolean" ? onOrOff : String(value);
  }
  showPace();
}

function showPace() {
  for (const pace of paces.querySelectorAll("input")) pace.checked = pace.value === control("pace_ms").value;
}

form.addEventListener("input", (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "preset") showPreset({ keepTyped: false });
  if (name === "pace") control("pace_ms").value = value;
  if (name === "pace_ms") showPace();
});

// After the Back button, the browser has only now put back what was chosen.
addEventListener("pageshow", () => setTimeout(() => showPreset({ keepTyped: true })));

for (const asUsual of form.querySelectorAll('[type=radio][value=""]')) asUsual.closest("label")?.remove();
paces.hidden = false;
