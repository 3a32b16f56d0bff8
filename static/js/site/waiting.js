// Somebody who was kept out is taken in as soon as they are let back.

const EVERY_MS = 2000;

const path = /** @type {HTMLElement} */ (document.querySelector("[data-wait-at]")).dataset.waitAt ?? "";

async function knock() {
  const asking = { method: "HEAD", headers: { Accept: "application/json" } };
  const answer = document.hidden ? null : await fetch(path, asking).catch(() => null);
  if (answer?.ok || answer?.status === 404) location.replace(path);
  else setTimeout(knock, EVERY_MS);
}

setTimeout(knock, EVERY_MS);
