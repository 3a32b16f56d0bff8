// On a page that is left open, the new day's run takes the place of the attempt at the old one.

// A timer stands still while the device sleeps, so the clock is read again and again.
const LOOK_EVERY_MS = 10_000;

const attempt = /** @type {HTMLElement} */ (document.getElementById("daily-attempt"));
const start = /** @type {HTMLElement} */ (document.getElementById("daily-start"));

function offer() {
  attempt.hidden = Date.now() >= Date.parse(attempt.dataset.until ?? "");
  start.hidden = !attempt.hidden;
}

setInterval(offer, LOOK_EVERY_MS);
document.addEventListener("visibilitychange", offer);
offer();
