// The Share button of templates/replays/sending.html, wherever one is or arrives.

import { copy } from "../../lib/copying.js";
import { find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @type {(path: string) => Promise<ShareData>} */
async function pictureAt(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The picture answered ${response.status}`);
  return { files: [new File([await response.blob()], "snap-photo-finish.png", { type: "image/png" })] };
}

/** @param {HTMLElement} button A link brings its picture as a preview. Where it would not open, the picture goes. */
async function share(button) {
  const holder = /** @type {HTMLElement} */ (button.parentElement);
  const link = /** @type {HTMLInputElement} */ (find("input", holder));
  const picture = /** @type {HTMLAnchorElement} */ (find("[download]", holder));
  if ("share" in navigator) {
    try {
      return await navigator.share("closed" in button.dataset ? await pictureAt(picture.href) : { url: link.value });
    } catch (error) {
      // They changed their mind, or tapped twice.
      if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return;
    }
  }
  find("label", holder).hidden = false;
  setText(find("label span", holder), (await copy(link)) ? gettext("Copied!") : gettext("Copy this link:"));
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest(".finish-sending [data-share]");
  if (button instanceof HTMLElement) share(button);
});
