// Keeps the grid in its tab, so that Back, a reload or a link that was followed by mistake loses nothing.

import { START } from "./editor-model.js";

/** @import { Grid } from "./editor-model.js" */
/** @typedef {{title: string, grid: Grid, pasted: string, saved: boolean}} Work */

const DRAFT = `snap.deck ${location.pathname}${location.search}`;

/** @param {Work | null} work */
export function keep(work) {
  try {
    if (work) sessionStorage.setItem(DRAFT, JSON.stringify({ ...work, person: START.person }));
    else sessionStorage.removeItem(DRAFT);
  } catch {
    // The browser has no storage, or no room in it.
  }
}

/** @returns {Work | null} What was saved comes back only by Back, as for the next part of a long list. */
export function kept() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isRevisit = ["back_forward", "reload"].includes(arrival?.type);
  try {
    const work = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
    // A visitor becomes somebody by saving or signing in. Anybody else's work is not shown to the next person.
    const isOwn = work && [null, START.person].includes(work.person);
    return isOwn && (isRevisit || !(work.saved || START.posted)) ? work : null;
  } catch {
    return null;
  }
}
