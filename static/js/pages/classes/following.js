import { poll } from "../../lib/polling.js";
import { showLink } from "../common/notices.js";

const EVERY_MS = 2000;

/**
 * Keeps asking for the class. What it returns asks now.
 * @param {(state: any) => void} draw
 * @param {string} needed What this screen's state has, and that of another has not.
 */
export const follow = (draw, needed = "members") =>
  poll(
    EVERY_MS,
    (signal) => fetchState(signal, needed),
    (state) => {
      showLink(state ? "open" : "lost");
      if (state) draw(state);
    },
  );

/** @type {(signal: AbortSignal, needed: string) => Promise<any>} */
async function fetchState(signal, needed) {
  const response = await fetch(location.pathname, { headers: { Accept: "application/json" }, signal });
  const state = await response.json();
  if (needed in state) return state;
  // The class has gone, or somebody else is signed in. The page itself can say which.
  if (response.ok || [403, 404].includes(response.status)) location.reload();
}
