// Where we are in a replay, and its clock. Everything on the page is drawn from `seq` alone.

import { lengthMs, stillOf } from "./clips.js";

/** @import { Race, Reel } from "../../table/replay/reel.js" */

// A tab that comes back from hiding carries on where it was.
const LONGEST_TICK_MS = 500;

export class Playhead {
  playing = false;
  speed = 1;
  /** The race that is in slow motion, and how far its runners are. @type {{race: Race, share: number} | null} */
  clip = null;
  #endsAt = 0;
  #reel;
  #changed;
  #clockMs;
  #request = 0;

  /**
   * @param {Reel} reel
   * @param {number} seq
   * @param {() => void} changed Called when `seq`, `playing` or `clip` has.
   */
  constructor(reel, seq, changed) {
    this.#reel = reel;
    this.#changed = changed;
    this.seq = this.#within(seq);
    this.#clockMs = reel.timeOf(this.seq);
  }

  /** What the address names and the buttons count from. In slow motion, that is the race and not its run-up. */
  get place() {
    if (!this.clip) return this.seq;
    return this.#reel.raceAt(this.#endsAt) === this.clip.race ? this.#endsAt : this.clip.race.last_call;
  }

  /** Where each button leads. A race is met at its last call, while its pair still shows. */
  get targets() {
    const stops = this.#reel.story.races.map((race) => race.last_call);
    return {
      start: 1,
      raceBack: stops.filter((stop) => stop < this.place).pop() ?? this.place,
      back: this.#within(this.place - 1),
      on: this.#within(this.place + 1),
      raceOn: stops.find((stop) => stop > this.place) ?? this.place,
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
    if (this.clip) return this.seek(this.place);
    if (this.playing) return this.#pause();
    if (this.seq === this.#reel.length) this.seek(1);
    this.playing = true;
    this.#changed();
    this.#run(performance.now());
  }

  /**
   * Play races in slow motion, one after another.
   * @param {Race[]} races
   * @param {number} [endsAt] Where to stop afterwards.
   */
  show(races, endsAt = races[races.length - 1].last_call) {
    cancelAnimationFrame(this.#request);
    this.playing = true;
    this.#endsAt = endsAt;
    this.#runClips(races, 0);
  }

  /** @type {(races: Race[], ms: number) => void} */
  #runClips([race, ...later], ms) {
    const [{ seq, share }, since] = [stillOf(race, this.#reel, ms), performance.now()];
    if (share === 1 && !later.length) return this.seek(this.#endsAt);
    if (ms >= lengthMs(race)) return this.#runClips(later, 0);
    this.#request = requestAnimationFrame(() =>
      this.#runClips([race, ...later], ms + Math.min(performance.now() - since, LONGEST_TICK_MS)),
    );
    this.seq = seq;
    this.clip = { race, share };
    this.#changed();
  }

  #pause() {
    this.clip = null;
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
