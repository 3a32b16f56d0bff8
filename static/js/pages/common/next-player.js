// "Next player" starts a new turn at this device. No tab, and no step Back, may show a page of an earlier turn.

import { recall, remember } from "../../lib/remembered.js";

// The sound is often off for the room's sake, and not for one child's.
const KEPT = ["snap.muted", "snap.turn"];

/** @param {() => Storage} open A browser may refuse even to name its storage. */
function empty(open) {
  try {
    for (const key of Object.keys(open())) if (key.startsWith("snap.") && !KEPT.includes(key)) open().removeItem(key);
  } catch {}
}

if (document.querySelector("[data-tags~=next-player]")) {
  empty(() => localStorage);
  empty(() => sessionStorage);
  remember("turn", Math.random().toString(36).slice(2));
}

// The pages of the first turn, which on most devices is the only one, carry no mark.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isRevisit = ["back_forward", "reload"].includes(arrival?.type ?? "");
const turn = history.state?.turn ?? (isRevisit ? null : recall("turn")) ?? "";
const mark = () => turn && history.replaceState({ turn }, "");
mark();
addEventListener("hashchange", mark);

function leaveIfOver() {
  if (turn === (recall("turn") ?? turn)) return;
  document.body.hidden = true;
  empty(() => sessionStorage);
  // On the home page, going there counts as a reload, which keeps the mark.
  history.replaceState({ turn: recall("turn") }, "");
  location.replace("/");
}

leaveIfOver();
for (const event of ["pageshow", "storage", "visibilitychange"]) addEventListener(event, leaveIfOver);
