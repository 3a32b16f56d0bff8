// Who held the cards, over time: a band for each seat and one for the pot, which together are always the whole deck.

import { gettext } from "../i18n.js";
import { element, setText } from "../table/dom.js";
import { clock, placed, shape, ticks, who } from "./parts.js";

/** @import { Frame } from "../table/types.js" */
/** @import { Reel } from "./reel.js" */

const WIDTH = 1000;
// The chart runs on a little past the end, or the last race would leave no trace.
const OVERRUN = 1.025;
const STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].map((seconds) => seconds * 1000);

/** @type {(frame: Frame) => number[]} */
const holdings = ({ table }) => [...table.seats.map(({ down, up }) => down + up), table.pot.size];

/** @type {(counts: number[]) => number} */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

export class Chart {
  #reel;
  #cursor = element("span", "chart-cursor");
  #counts;

  /**
   * @param {HTMLElement} holder
   * @param {HTMLElement} axis
   * @param {Reel} reel
   * @param {(seq: number) => void} seek
   */
  constructor(holder, axis, reel, seek) {
    this.#reel = reel;
    const { players, frames, durationMs } = reel;
    const dealt = holdings(frames[0]);
    const withPot = frames.some((frame) => frame.event.type === "tied");
    const owners = players.map((_, seat) => who(players, seat));
    if (withPot) owners.push(element("span", "replay-who", element("span", "chart-pot-sample"), gettext("Pot")));
    this.#counts = owners.map(() => element("strong", ""));
    // Each name stands beside its band as it was dealt.
    const labels = owners.map((owner, index) => {
      const label = element("div", "", owner, this.#counts[index]);
      label.style.flexGrow = String(dealt[index]);
      return label;
    });
    const plot = element("div", "chart-plot", this.#bands(owners.length, sum(dealt)), this.#cursor);
    holder.append(element("div", "chart-labels", ...labels), plot);
    for (const ms of ticks(0, durationMs, STEPS_MS))
      axis.append(placed(element("span", "", clock(ms)), this.#share(ms)));

    /** @param {MouseEvent} pointer */
    const point = ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      seek(reel.seqAt(((clientX - left) / width) * durationMs * OVERRUN));
    };
    // A finger that lands here may only be scrolling the page, so a press alone seeks nothing.
    plot.addEventListener("click", point);
    let [fromX, fromY] = [0, 0];
    plot.addEventListener("pointerdown", (pointer) => {
      [fromX, fromY] = [pointer.clientX, pointer.clientY];
      plot.setPointerCapture(pointer.pointerId);
    });
    plot.addEventListener("pointermove", (pointer) => {
      const sideways =
        pointer.pointerType === "mouse" || Math.abs(pointer.clientX - fromX) > Math.abs(pointer.clientY - fromY);
      if (plot.hasPointerCapture(pointer.pointerId) && sideways) point(pointer);
    });
  }

  /** @param {number} seq */
  follow(seq) {
    placed(this.#cursor, this.#share(this.#reel.timeOf(seq)));
    const held = holdings(this.#reel.frame(seq));
    for (const [index, count] of this.#counts.entries()) setText(count, String(held[index]));
  }

  /** @param {number} ms */
  #share(ms) {
    return ms / (this.#reel.durationMs * OVERRUN || 1);
  }

  /**
   * Each band reaches to the foot of the chart, and the later ones are painted over it.
   * @param {number} count
   * @param {number} cards
   */
  #bands(count, cards) {
    const moves = this.#reel.frames.filter(({ event }) => ["dealt", "won", "tied", "paid"].includes(event.type));
    const columns = new Map(
      moves.map((frame) => [Math.round(this.#share(frame.event.at_ms) * WIDTH), holdings(frame)]),
    );
    const bands = Array.from({ length: count }, (_, index) => {
      const steps = [...columns].map(([x, held], column) => `H${column ? x : -5}V${sum(held.slice(0, index))}`);
      const owner = index < this.#reel.players.length ? `seat-${index}` : "chart-pot";
      return shape("path", { class: owner, d: `M-5 ${cards}${steps.join("")}H${WIDTH + 5}V${cards}z` });
    });
    return shape("svg", { viewBox: `0 0 ${WIDTH} ${cards}`, preserveAspectRatio: "none" }, ...bands);
  }
}
