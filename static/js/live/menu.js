// The menu is a <dialog>. Safari before 15.4 and Firefox before 98 take that for any other element.

import { find } from "./parts.js";

export const menu = /** @type {HTMLDialogElement} */ (find("#menu"));
// newer: without it, the styles of a makeshift dialog apply
const isNative = typeof menu.showModal === "function";

export function openMenu() {
  // newer: only where it is native
  if (isNative) return menu.showModal();
  menu.setAttribute("open", "");
  find("#menu-closer").focus();
}

export function closeMenu() {
  if (isNative) return menu.close();
  if (!menu.hasAttribute("open")) return;
  menu.removeAttribute("open");
  menu.dispatchEvent(new Event("close"));
  find("#menu-opener").focus();
}

find("#menu-closer").addEventListener("click", closeMenu);
if (!isNative) {
  menu.classList.add("makeshift");
  menu.setAttribute("role", "dialog");
  // On the window, so that a key which is being chosen has been taken first.
  addEventListener("keydown", (press) => press.key === "Escape" && !press.defaultPrevented && closeMenu());
}
