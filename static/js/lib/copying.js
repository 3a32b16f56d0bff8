import { gettext } from "./i18n.js";

const THANKS_MS = 2000;

/**
 * Copy what is in a field, and say whether that worked.
 * @param {HTMLInputElement} field
 */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain http there is no clipboard object, but the old way works.
    field.select();
    return document.execCommand("copy");
  }
}

/**
 * Make a button copy what is in a field, and say so in its <span> for a moment.
 * @param {HTMLElement} button
 * @param {HTMLInputElement} field
 */
export function copyOnClick(button, field) {
  const label = button.querySelector("span") ?? button;
  const usual = label.textContent;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    if (!(await copy(field))) return;
    label.textContent = gettext("Copied!");
    setTimeout(() => {
      label.textContent = usual;
    }, THANKS_MS);
  });
}
