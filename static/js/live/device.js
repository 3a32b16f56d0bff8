// Good manners on the device: one tab makes the sounds, and the screen stays awake in play.

import { gettext } from "../i18n.js";
import { playElsewhere, wakeSound } from "../table/sounds.js";
import { notice } from "./notices.js";

/**
 * Every tab of a match can play it. The one that was opened or touched last makes the sounds.
 * @param {string} code
 */
export function shareSound(code) {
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
      wakeSound();
    });
  }
  addEventListener("focus", claim);
  claim();
}

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let wanted = false;

/**
 * Browsers offer this only over https, and take it back whenever the page is hidden.
 * @param {boolean} yes
 */
export function stayAwake(yes) {
  wanted = yes;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", () => stayAwake(wanted));
