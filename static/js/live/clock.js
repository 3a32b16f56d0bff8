// The match's clock: time left if there is a limit, otherwise time played.

import { setText } from "../table/dom.js";
import { find } from "./parts.js";

const LAST_SECONDS = 10;

export class Clock {
  #face = find("#clock");
  #digits = find("#clock span");
  #atMs = 0;
  /** When `#atMs` was true, or null while the clock stands still. @type {number | null} */
  #since = null;
  #limitS = 0;

  constructor() {
    setInterval(() => this.#draw(), 250);
  }

  /** @param {number} atMs */
  set(atMs) {
    this.#atMs = atMs;
    this.#since &&= performance.now();
  }

  /**
   * @param {boolean} running
   * @param {number} limitS
   */
  run(running, limitS) {
    this.#atMs = this.#nowMs();
    this.#since = running ? performance.now() : null;
    this.#limitS = limitS;
    this.#draw();
  }

  #nowMs() {
    return this.#atMs + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  #draw() {
    const played = Math.floor(this.#nowMs() / 1000);
    const shown = this.#limitS ? Math.max(0, this.#limitS - played) : played;
    setText(this.#digits, `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`);
    this.#face.classList.toggle("running-out", this.#limitS > 0 && shown <= LAST_SECONDS);
  }
}
