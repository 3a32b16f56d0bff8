import { gettext } from "../../lib/i18n.js";
import { playElsewhere, updateAudio } from "../../table/sounds.js";
import { notice } from "../common/notices.js";

/**
 * Every tab of a match can play it. The one that was opened or touched last makes the sounds.
 * @param {string} code
 */
export function shareSound(code) {
  // eslint-disable-next-line compat/compat -- without it, every tab makes its own sounds
  const tabs = "BroadcastChannel" in globalThis ? new BroadcastChannel(`snap.${code}`) : null;
  let mine = false;
  const yieldSound = (/** @type {boolean} */ yes) => {
    mine = !yes;
    playElsewhere(yes);
    notice("tab", yes ? gettext("This table is also open in another tab. The sound plays there.") : "");
  };
  const claim = () => {
    if (!mine) tabs?.postMessage("claim");
    yieldSound(false);
  };
  let heir = 0;
  tabs?.addEventListener("message", ({ data }) => {
    clearTimeout(heir);
    // When the sounding tab closes, the others each wait a random moment, and the first to claim calls the rest off.
    if (data === "release") heir = setTimeout(claim, Math.random() * 300);
    else yieldSound(true);
  });
  addEventListener("pagehide", () => mine && tabs?.postMessage("release"));
  // On pointer-up: taking the notice away moves the table, which must not happen under a finger that is coming down.
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      claim();
      updateAudio();
    });
  }
  addEventListener("focus", claim);
  claim();
}
