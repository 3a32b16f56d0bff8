// A file's rows and cards show as soon as it is chosen.

const preview = /** @type {HTMLButtonElement} */ (document.querySelector("[name=preview]"));
const file = /** @type {HTMLInputElement} */ (document.querySelector("[name=file]"));

file.addEventListener("change", () => file.value && preview.click());
