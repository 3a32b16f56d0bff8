// Safari before 15.4 and Firefox before 98 take a <dialog> for any other element, so there it is a makeshift one.

/** @type {WeakMap<Element, HTMLElement>} */
const openers = new WeakMap();

/** @type {(dialog: HTMLDialogElement, opener: HTMLElement) => void} */
export function openDialog(dialog, opener) {
  openers.set(dialog, opener);
  // @ts-expect-error newer than our oldest browsers
  if (typeof dialog.showModal === "function") return dialog.showModal();
  dialog.classList.add("makeshift");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("open", "");
  dialog.querySelector("button")?.focus();
}

/** @param {HTMLDialogElement | null} dialog */
export function closeDialog(dialog) {
  if (!dialog?.hasAttribute("open")) return;
  // @ts-expect-error newer than our oldest browsers
  if (!dialog.matches(".makeshift")) dialog.close();
  else {
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  }
  openers.get(dialog)?.focus();
}

// On the window, so that a key which is being chosen has been taken first.
addEventListener("keydown", (press) => {
  if (press.key === "Escape" && !press.defaultPrevented) closeDialog(document.querySelector(".makeshift[open]"));
});
