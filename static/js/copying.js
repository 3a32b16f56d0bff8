import { gettext } from "./i18n.js";

const THANKS_MS = 2000;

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
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // Over plain http there is no clipboard object, but the old way works.
      field.select();
      if (!document.execCommand("copy")) return;
    }
    label.textContent = gettext("Copied!");
    setTimeout(() => {
      label.textContent = usual;
    }, THANKS_MS);
  });
}
