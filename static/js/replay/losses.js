// Stepping through the races that the reader lost.

import { fill, gettext } from "../i18n.js";
import { find } from "../live/parts.js";
import { setText } from "../table/dom.js";

/** @import { Reel } from "./reel.js" */

export class Losses {
  #stops;
  #back = find("#loss-back");
  #on = find("#loss-on");

  /**
   * @param {Reel} reel
   * @param {number[]} mine
   * @param {(seq: number) => void} seek
   */
  constructor(reel, mine, seek) {
    this.#stops = reel.losses(mine).map(({ race }) => race.last_call);
    find("#losses").hidden = !this.#stops.length;
    for (const button of [this.#back, this.#on]) {
      button.addEventListener("click", () => button.dataset.seq && seek(Number(button.dataset.seq)));
      // A click leaves the focus alone, so that Space still means "play" after it.
      button.addEventListener("mousedown", (press) => press.preventDefault());
    }
  }

  /** @param {number} seq */
  follow(seq) {
    const stops = this.#stops;
    const [number, count] = [stops.indexOf(seq) + 1, stops.length];
    setText(find("#loss-count"), number ? fill(gettext("%(number)s of %(count)s"), { number, count }) : String(count));
    aim(this.#back, stops.filter((stop) => stop < seq).pop());
    aim(this.#on, stops.filter((stop) => stop > seq).shift());
  }
}

/** @type {(button: HTMLElement, seq: number | undefined) => void} */
function aim(button, seq) {
  button.dataset.seq = String(seq ?? "");
  button.setAttribute("aria-disabled", String(!seq));
}
