// Asks this page's own address for its state, while somebody can see it.

import { showLink } from "../live/notices.js";

const EVERY_MS = 2000;
const GIVE_UP_MS = 8000;

/**
 * @param {(state: any) => void} draw
 * @returns {() => Promise<void>} Asks now.
 */
export function poll(draw) {
  let timer = 0;
  /** @type {AbortController | null} */
  let latest = null;

  async function ask() {
    clearTimeout(timer);
    // An earlier answer would show how things stood before what has just been done.
    latest?.abort();
    if (document.hidden) return;
    const mine = new AbortController();
    latest = mine;
    timer = setTimeout(() => {
      showLink("lost");
      ask();
    }, GIVE_UP_MS);
    const state = await fetchState(mine.signal);
    if (mine.signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(ask, EVERY_MS);
    showLink(state ? "open" : "lost");
    if (state) draw(state);
  }

  document.addEventListener("visibilitychange", ask);
  addEventListener("pageshow", (event) => event.persisted && ask());
  timer = setTimeout(ask, EVERY_MS);
  return ask;
}

/** @param {AbortSignal} signal */
async function fetchState(signal) {
  try {
    const response = await fetch(location.pathname, { headers: { Accept: "application/json" }, signal });
    const state = await response.json();
    if (state.members) return state;
    // The class has gone, or somebody else is signed in. The page itself can say which.
    if (response.ok || [403, 404].includes(response.status)) location.reload();
  } catch {
    // The banner says so.
  }
  return null;
}
