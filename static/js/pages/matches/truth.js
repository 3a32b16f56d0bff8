// Shows a fact for a moment, in the commentary's place. So it covers no card and no button, and holds nothing up.

import { find } from "../../lib/dom.js";

const SHOWN_MS = 2600;
let timer = 0;

/** @param {Element | null | undefined} fact Screen readers skip it: it would drown the name of the next card. */
export function showTruth(fact) {
  if (!fact) return;
  find("#truth").replaceChildren(fact);
  clearTimeout(timer);
  timer = setTimeout(() => find("#truth").replaceChildren(), SHOWN_MS);
}
