// The list of events. Rows are made a batch at a time as they come into view, so a long match costs no more to open.

import { element } from "../table/dom.js";
import { mascot } from "../table/mascot.js";
import { clock } from "./parts.js";

/** @import { Reel } from "./reel.js" */

const BATCH = 12;
const BATCHES_KEPT = 3;

export class EventList {
  #holder;
  #reel;
  #describe;
  #batches;
  /** @type {HTMLElement | null} */
  #current = null;

  /**
   * @param {HTMLElement} holder
   * @param {Reel} reel
   * @param {(seq: number) => string} describe
   * @param {(seq: number) => void} seek
   */
  constructor(holder, reel, describe, seek) {
    this.#holder = holder;
    this.#reel = reel;
    this.#describe = describe;
    this.#batches = Array.from({ length: Math.ceil(reel.length / BATCH) }, () => element("ol", "plain"));
    holder.append(...this.#batches);
    holder.addEventListener("click", ({ target }) => {
      const row = /** @type {Element} */ (target).closest("button");
      if (row) seek(Number(row.dataset.seq));
    });
    holder.addEventListener("scroll", () => this.#fillVisible(), { passive: true });
    // Also when the list is first shown, on a phone.
    new ResizeObserver(() => this.#centre()).observe(holder);
  }

  /** @param {number} seq */
  follow(seq) {
    const focused = this.#holder.contains(document.activeElement);
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    const row = this.#fill(Math.floor((seq - 1) / BATCH)).children[(seq - 1) % BATCH];
    this.#current = /** @type {HTMLElement} */ (row.firstElementChild);
    this.#current.setAttribute("aria-current", "step");
    this.#current.tabIndex = 0;
    if (focused) this.#current.focus({ preventScroll: true });
    if (!this.#inView(this.#current)) this.#centre();
  }

  /** Forget the sentences, for when the cards have other names. */
  clear() {
    for (const batch of this.#batches) batch.replaceChildren();
    this.#fillVisible();
  }

  /** @param {HTMLElement} row */
  #inView({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.#holder;
    return offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight;
  }

  #centre() {
    const row = this.#current;
    if (!row) return;
    // Rows that were left far behind would make every later seek slower.
    const here = this.#batches.findIndex((batch) => batch.contains(row));
    for (const [index, batch] of this.#batches.entries()) {
      if (Math.abs(index - here) > BATCHES_KEPT && batch.firstChild) batch.replaceChildren();
    }
    const scroll = () => this.#holder.scrollTo(0, row.offsetTop - (this.#holder.clientHeight - row.offsetHeight) / 3);
    scroll();
    // The batch above may turn out taller than the room that was kept for it.
    this.#fillVisible();
    scroll();
  }

  #fillVisible() {
    const { scrollTop, clientHeight } = this.#holder;
    if (!clientHeight) return;
    const first = this.#batches.filter((batch) => batch.offsetTop <= scrollTop).length - 1;
    for (let index = Math.max(0, first); this.#batches[index]?.offsetTop < scrollTop + clientHeight; index++) {
      this.#fill(index);
    }
  }

  /** @param {number} index */
  #fill(index) {
    const batch = this.#batches[index];
    if (batch.firstChild) return batch;
    batch.start = index * BATCH + 1;
    for (const { seq, event } of this.#reel.frames.slice(index * BATCH, (index + 1) * BATCH)) {
      const actor = "seat" in event ? mascot(event.seat, this.#reel.players[event.seat]) : element("span", "");
      const time = element("span", "muted", clock(event.at_ms));
      const row = element("button", "", time, actor, element("span", "", this.#describe(seq)));
      row.tabIndex = -1;
      Object.assign(row.dataset, { seq, kind: event.type === "called" ? event.verdict : event.type });
      batch.append(element("li", "", row));
    }
    return batch;
  }
}
