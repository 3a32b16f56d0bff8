// Stepping through the races that the reader lost.

import { find, setText } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";

/** @import { Reel } from "../../table/replay/reel.js" */

/** @type {(reel: Reel, mine: number[], seek: (seq: number) => void) => (seq: number) => void} */
export function setUpLosses(reel, mine, seek) {
  const stops = reel.losses(mine).map(({ race }) => race.last_call);
  const [back, on] = [find("#loss-back"), find("#loss-on")];
  find("#losses").hidden = !stops.length;
  for (const button of [back, on]) {
    button.addEventListener("click", () => button.dataset.seq && seek(Number(button.dataset.seq)));
    // A click leaves the focus alone, so that Space still means "play" after it.
    button.addEventListener("mousedown", (press) => press.preventDefault());
  }
  return (seq) => {
    const [number, count] = [stops.indexOf(seq) + 1, stops.length];
    setText(find("#loss-count"), number ? fill(gettext("%(number)s of %(count)s"), { number, count }) : String(count));
    aim(back, stops.filter((stop) => stop < seq).pop());
    aim(on, stops.filter((stop) => stop > seq).shift());
  };
}

/** @type {(button: HTMLElement, seq: number | undefined) => void} */
function aim(button, seq) {
  button.dataset.seq = String(seq ?? "");
  button.setAttribute("aria-disabled", String(!seq));
}
