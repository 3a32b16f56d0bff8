// The match's clock: time left if there is a limit, otherwise time played. A track takes its place where a match is
// counted in pairs, and for those who cannot tell the time.

import { find, setText } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { clock } from "../../table/sentences.js";

const LAST_SECONDS = 10;

export class Clock {
  #face = find("#clock");
  #digits = find("#clock span");
  #track = find("#progress");
  #atMs = 0;
  /** When `#atMs` was true, or null while the clock stands still. @type {number | null} */
  #since = null;
  #limitS = 0;
  /** @type {{done: number, total: number} | null} */
  #pairs = null;

  constructor() {
    setInterval(() => this.#draw(), 250);
  }

  /** @param {number} atMs */
  set(atMs) {
    this.#atMs = atMs;
    this.#since &&= performance.now();
    this.#draw();
  }

  /** @param {boolean} known Until then, it would show the time of the deal. */
  reveal(known) {
    this.#face.classList.toggle("unknown", !known);
  }

  /**
   * @param {boolean} running
   * @param {number} limitS
   * @param {{done: number, total: number} | null} pairs
   * @param {boolean} junior
   */
  run(running, limitS, pairs, junior) {
    this.#pairs = pairs;
    this.#face.hidden = Boolean(pairs || junior);
    this.#track.hidden = !(pairs || (junior && limitS));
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
    setText(this.#digits, clock(shown * 1000));
    this.#face.classList.toggle("running-out", this.#limitS > 0 && shown <= LAST_SECONDS);
    if (!this.#track.hidden) this.#drawTrack(this.#pairs ?? { done: this.#limitS - shown, total: this.#limitS });
  }

  /** @param {{done: number, total: number}} progress */
  #drawTrack({ done, total }) {
    const share = String(Math.round((100 * done) / total));
    if (this.#track.getAttribute("aria-valuenow") === share) return;
    this.#track.setAttribute("aria-valuenow", share);
    this.#track.style.setProperty("--done", `${share}%`);
    if (!this.#pairs) return;
    this.#track.setAttribute("aria-valuetext", fill(gettext("Pairs: %(done)s of %(total)s"), { done, total }));
  }
}
