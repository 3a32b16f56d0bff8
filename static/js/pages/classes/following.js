import { poll } from "../../lib/polling.js";
import { showLink } from "../common/notices.js";

const EVERY_MS = 2000;

/** @type {(draw: (state: any) => void) => () => Promise<void>} Keeps asking for the class. What it returns asks now. */
export const follow = (draw) =>
  poll(EVERY_MS, fetchState, (state) => {
    showLink(state ? "open" : "lost");
    if (state) draw(state);
  });

/** @param {AbortSignal} signal */
async function fetchState(signal) {
  const response = await fetch(location.pathname, { headers: { Accept: "application/json" }, signal });
  const state = await response.json();
  if (state.members) return state;
  // The class has gone, or somebody else is signed in. The page itself can say which.
  if (response.ok || [403, 404].includes(response.status)) location.reload();
}
