// The five emoji. The tray takes the commentary's place and an emoji takes a name's, so neither covers a card.

import { element, find, findAll } from "../../lib/dom.js";
import { recall } from "../../lib/remembered.js";
import { play } from "../../table/sounds.js";

/** @import { Commentary } from "./commentary.js" */

// The server takes one in 2 s; the rest is for a message that is held up on the way.
const REST_MS = 2300;

export const emojiShown = () => recall("emoji") !== "off";

/** @param {(message: object) => void} send */
export function setUpEmoji(send) {
  const [opener, tray] = [find("#emoji-opener"), find("#emoji-tray")];
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll("button", tray));
  const open = (/** @type {boolean} */ yes) => {
    if (!yes && tray.contains(document.activeElement)) opener.focus();
    tray.hidden = !yes;
    opener.setAttribute("aria-expanded", String(yes));
    if (yes) buttons[0].focus();
  };
  const rest = (/** @type {boolean} */ yes) => {
    for (const button of buttons) button.disabled = yes;
  };
  opener.addEventListener("click", () => open(Boolean(tray.hidden)));
  tray.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      send({ type: "emoji", emoji: button.value });
      open(false);
      rest(true);
      setTimeout(() => rest(false), REST_MS);
    });
  }
}

/**
 * @param {{seat: number, emoji: string}} message
 * @param {Commentary} commentary
 */
export function showEmoji({ seat, emoji }, commentary) {
  const glyph = findAll("#emoji-tray button").find((button) => button.getAttribute("value") === emoji)?.textContent;
  if (!glyph || !emojiShown()) return;
  commentary.sign(seat, "emoji", element("span", "", glyph));
  play("pop");
}
