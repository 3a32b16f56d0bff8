// Good manners on the device: one tab makes the sounds, and the screen stays awake in play.

import { gettext } from "../i18n.js";
import { playElsewhere, updateAudio } from "../table/sounds.js";
import { notice } from "./notices.js";

/**
 * Every tab of a match can play it. The one that was opened or touched last makes the sounds.
 * @param {string} code
 */
export function shareSound(code) {
  // newer: without it, every tab makes its own sounds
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

/** @type {WakeLockSentinel | undefined} */
let lock;
let wanted = false;
let asking = false;

/**
 * Browsers offer this only over https, and take it back whenever the page is hidden.
 * @param {boolean} yes
 */
export async function stayAwake(yes) {
  wanted = yes;
  // newer: without it, there is no lock
  if (lock?.released) lock = undefined;
  if (!wanted || document.hidden) {
    lock?.release();
    lock = undefined;
  } else if (!asking && !lock) {
    asking = true;
    // newer: without it, the screen sleeps as it always does
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (lock && !(wanted && !document.hidden)) stayAwake(wanted);
  }
}

// WebKit grants the first one only in a tap or a key press, so a refusal is never the last word.
for (const chance of ["visibilitychange", "pointerup", "touchend", "click", "keydown"]) {
  document.addEventListener(chance, () => stayAwake(wanted));
}
