// The stopwatch that decides races. It starts in the animation frame that paints a card and stops at the timeStamp of
// the press, so neither the network nor a busy page is counted against the player.

/** @import { Frame } from "../../table/types.js" */
/** @typedef {{flip: number, paintedAt: number, spentMs: number}} Paint */

const REMEMBERED_PAINTS = 4;
const LONGEST_QUEUE_MS = 500;

/** @type {(timeStamp: number) => number} After a sleep, some Safaris stamp events by a clock that is far off. */
export function pressedAt(timeStamp) {
  const now = performance.now();
  return Math.abs(now - timeStamp) <= LONGEST_QUEUE_MS ? timeStamp : now;
}

export class Stopwatch {
  /** @type {Paint[]} */
  #paints = [];
  /** The newest card, painted or not. @type {Paint | null} */
  #drawn = null;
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
    this.#drawn = { flip, paintedAt: performance.now(), spentMs };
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
    // A press that seems to come before every paint is still a press.
    const seen = this.#paints.filter(({ paintedAt }) => paintedAt <= timeStamp).pop() ?? this.#paints[0] ?? this.#drawn;
    return seen && { flip: seen.flip, reaction_ms: Math.round(seen.spentMs + Math.max(0, timeStamp - seen.paintedAt)) };
  }

  reset() {
    cancelAnimationFrame(this.#request);
    this.#paints = [];
    this.#drawn = null;
    this.#flip = 0;
  }
}
