// The list of events. Rows are made a batch at a time as they come into view, so a long match costs no more to open.

import { element, find } from "../../lib/dom.js";
import { mascot, withOneMood } from "../../lib/mascot.js";
import { clock } from "../../table/sentences.js";

/** @import { Reel } from "../../table/replay/reel.js" */

const BATCH = 4;
const BATCHES_KEPT = 9;
// Batches lie in sections, so that a seek measures and lays out only a few of either.
const SECTION = 32;

/**
 * `clear` forgets the sentences, for when the cards have other names.
 * @param {Reel} reel
 * @param {(seq: number) => string} describe
 * @param {(seq: number) => void} seek
 * @returns {{follow: (seq: number) => void, clear: () => void}}
 */
export function setUpEvents(reel, describe, seek) {
  const holder = find("#events");
  const batches = Array.from({ length: Math.ceil(reel.length / BATCH) }, () => element("ol", "plain"));
  const sections = Array.from({ length: Math.ceil(batches.length / SECTION) }, (_, index) =>
    element("div", "", ...batches.slice(index * SECTION, (index + 1) * SECTION)),
  );
  const faces = reel.players.map((player, seat) => withOneMood(mascot(seat, player)));
  /** @type {HTMLElement | null} */
  let current = null;

  /** @param {number} index */
  function fillBatch(index) {
    const batch = batches[index];
    if (batch.firstChild) return;
    batch.start = index * BATCH + 1;
    for (const { seq, event } of reel.frames.slice(index * BATCH, (index + 1) * BATCH)) {
      const actor = "seat" in event ? faces[event.seat].cloneNode(true) : element("span", "");
      const time = element("span", "muted", clock(event.at_ms));
      const row = element("button", "", time, actor, element("span", "", describe(seq)));
      row.tabIndex = -1;
      Object.assign(row.dataset, { seq, kind: event.type === "called" ? event.verdict : event.type });
      batch.append(element("li", "", row));
    }
  }

  function fillVisible() {
    const { scrollTop, clientHeight } = holder;
    if (!clientHeight) return;
    let index = Math.max(0, sections.filter((section) => section.offsetTop <= scrollTop).length - 1) * SECTION;
    while (batches[index + 1]?.offsetTop <= scrollTop) index++;
    while (batches[index]?.offsetTop < scrollTop + clientHeight) fillBatch(index++);
  }

  /** Before anything is measured, so that the page is laid out once. @param {number} here */
  function fillAround(here) {
    for (const [index, batch] of batches.entries()) {
      if (index >= here - 1 && index <= here + 2) fillBatch(index);
      // Rows that were left far behind would make every later seek slower.
      else if (Math.abs(index - here) > BATCHES_KEPT && batch.firstChild) batch.replaceChildren();
    }
    return batches[here];
  }

  function centre() {
    const row = current;
    if (!row) return;
    const scroll = () => holder.scrollTo(0, row.offsetTop - (holder.clientHeight - row.offsetHeight) / 3);
    scroll();
    // The batch above may turn out taller than the room that was kept for it.
    fillVisible();
    scroll();
  }

  holder.append(...sections);
  holder.addEventListener("click", ({ target }) => {
    const row = /** @type {Element} */ (target).closest("button");
    if (row) seek(Number(row.dataset.seq));
  });
  holder.addEventListener("scroll", fillVisible, { passive: true });
  // Also when the list is first shown, on a phone.
  new ResizeObserver(centre).observe(holder);

  return {
    follow(seq) {
      const focused = holder.contains(document.activeElement);
      current?.removeAttribute("aria-current");
      current?.setAttribute("tabindex", "-1");
      current = find("button", fillAround(Math.floor((seq - 1) / BATCH)).children[(seq - 1) % BATCH]);
      current.setAttribute("aria-current", "step");
      current.tabIndex = 0;
      if (focused) current.focus({ preventScroll: true });
      const top = current.offsetTop - holder.scrollTop;
      if (top < 0 || top + current.offsetHeight > holder.clientHeight) centre();
    },
    clear() {
      for (const batch of batches) batch.replaceChildren();
      fillVisible();
    },
  };
}
