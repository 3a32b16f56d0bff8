// Where we are in a replay, and its clock. Everything on the page is drawn from `seq` alone.

/** @import { Reel } from "../../table/replay/reel.js" */

// A tab that comes back from hiding carries on where it was.
const LONGEST_TICK_MS = 500;

export class Playhead {
  playing = false;
  speed = 1;
  #reel;
  #changed;
  #clockMs;
  #request = 0;

  /**
   * @param {Reel} reel
   * @param {number} seq
   * @param {() => void} changed Called when `seq` or `playing` has.
   */
  constructor(reel, seq, changed) {
    this.#reel = reel;
    this.#changed = changed;
    this.seq = this.#within(seq);
    this.#clockMs = reel.timeOf(this.seq);
  }

  /** Where each button leads. A race is met at its last call, while its pair still shows. */
  get targets() {
    const stops = this.#reel.story.races.map((race) => race.last_call);
    return {
      start: 1,
      raceBack: stops.filter((stop) => stop < this.seq).pop() ?? this.seq,
      back: this.#within(this.seq - 1),
      on: this.#within(this.seq + 1),
      raceOn: stops.find((stop) => stop > this.seq) ?? this.seq,
      end: this.#reel.length,
    };
  }

  /**
   * Stop at an event.
   * @param {number} seq
   */
  seek(seq) {
    this.seq = this.#within(seq);
    this.#clockMs = this.#reel.timeOf(this.seq);
    this.#pause();
  }

  toggle() {
    if (this.playing) return this.#pause();
    if (this.seq === this.#reel.length) this.seek(1);
    this.playing = true;
    this.#changed();
    this.#run(performance.now());
  }

  #pause() {
    this.playing = false;
    cancelAnimationFrame(this.#request);
    this.#changed();
  }

  /** @param {number} since */
  #run(since) {
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      this.#clockMs += Math.min(now - since, LONGEST_TICK_MS) * this.speed;
      const seq = this.#reel.seqAt(this.#clockMs);
      if (seq === this.#reel.length) return this.seek(seq);
      this.#run(now);
      if (seq === this.seq) return;
      this.seq = seq;
      this.#changed();
    });
  }

  /** @param {number} seq */
  #within(seq) {
    return Math.min(this.#reel.length, Math.max(1, Math.trunc(seq) || 1));
  }
}
