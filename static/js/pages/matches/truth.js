// Shows a fact for a moment, in the commentary's place. So it covers no card and no button, and holds nothing up.

import { find, findAll } from "../../lib/dom.js";

const SHOWN_MS = 2600;
const SMALLEST_PERCENT = 40;
const EDGES_PX = 6;
let timer = 0;

/** @param {Element | null | undefined} fact Screen readers skip it: it would drown the name of the next card. */
export function showTruth(fact) {
  if (!fact) return;
  find("#truth").replaceChildren(fact);
  // The line never grows, because that would move the cards. Its letters shrink.
  const room = find("#truth").clientHeight - EDGES_PX;
  const overflows = () =>
    fact.scrollWidth > fact.clientWidth + 1 || findAll("bdi", fact).some((side) => side.offsetHeight > room);
  for (let size = 90; size >= SMALLEST_PERCENT && overflows(); size -= 10) {
    /** @type {HTMLElement} */ (fact).style.fontSize = `${size}%`;
  }
  clearTimeout(timer);
  timer = setTimeout(() => find("#truth").replaceChildren(), SHOWN_MS);
}
