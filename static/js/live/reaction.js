// The stopwatch that decides races. It starts in the animation frame that paints a card and stops at the timeStamp of
// the press, so neither the network nor a busy page is counted against the player.

/** @import { Frame } from "../table/types.js" */

const REMEMBERED_PAINTS = 4;

export class Stopwatch {
  /** @type {{flip: number, paintedAt: number, spentMs: number}[]} */
  #paints = [];
  #flip = 0;
  #request = 0;

  /**
   * Call this right after drawing any frame.
   * @param {Frame} frame
   */
  drew({ event, table: { flip }, state }) {
    if (state.paused) return this.reset();
    if (event.type === "resumed") this.reset();
    if (flip === this.#flip) return;
    this.#flip = flip;
    // Nothing for a flip itself. After a pause or a reconnection, the card has already been showing this long.
    const spentMs = event.at_ms - state.flip_at_ms;
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => {
      this.#paints = [...this.#paints.slice(1 - REMEMBERED_PAINTS), { flip, paintedAt: performance.now(), spentMs }];
    });
  }

  /**
   * The flip that was on screen at the press, which need not be the newest, and the time since it was painted.
   * @param {number} timeStamp
   */
  read(timeStamp) {
    const seen = this.#paints.findLast(({ paintedAt }) => paintedAt <= timeStamp);
    return seen && { flip: seen.flip, reaction_ms: Math.round(seen.spentMs + timeStamp - seen.paintedAt) };
  }

  reset() {
    cancelAnimationFrame(this.#request);
    this.#paints = [];
    this.#flip = 0;
  }
}
