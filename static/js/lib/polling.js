import { GIVE_UP_MS } from "./requests.js";

/**
 * Ask again and again, while somebody can see the page.
 * @template Answer
 * @param {number} everyMs
 * @param {(signal: AbortSignal) => Promise<Answer | null>} ask
 * @param {(answer: Answer | null) => unknown} hear Gets null if asking fails or hangs. Returns "done" to stop.
 * @returns {() => Promise<void>} Asks now.
 */
export function poll(everyMs, ask, hear) {
  let timer = setTimeout(askNow, everyMs);
  let latest = new AbortController();

  async function askNow() {
    clearTimeout(timer);
    // An earlier answer would show how things stood before what has just been done.
    latest.abort();
    if (document.hidden) return;
    latest = new AbortController();
    const { signal } = latest;
    timer = setTimeout(() => {
      hear(null);
      askNow();
    }, GIVE_UP_MS);
    const answer = await ask(signal).catch(() => null);
    if (signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(askNow, everyMs);
    if (hear(answer) === "done") clearTimeout(timer);
  }

  document.addEventListener("visibilitychange", askNow);
  addEventListener("pageshow", (event) => event.persisted && askNow());
  return askNow;
}
