// The screen stays awake in play.

/** @type {{released: boolean, release: () => Promise<void>} | undefined} */
let lock;
let wanted = false;
let asking = false;

/**
 * Browsers offer this only over https, and take it back whenever the page is hidden.
 * @param {boolean} yes
 */
export async function stayAwake(yes) {
  wanted = yes;
  if (lock?.released) lock = undefined;
  if (!wanted || document.hidden) {
    lock?.release();
    lock = undefined;
  } else if (!asking && !lock) {
    asking = true;
    // @ts-expect-error newer: without it, the screen sleeps as it always does
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (lock && !(wanted && !document.hidden)) stayAwake(wanted);
  }
}

// WebKit grants the first one only in a tap or a key press, so a refusal is never the last word.
for (const chance of ["visibilitychange", "pointerup", "touchend", "click", "keydown"]) {
  document.addEventListener(chance, () => stayAwake(wanted));
}
