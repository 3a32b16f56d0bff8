// Everybody's score over time, drawn as the game likes it. It also seeks.

import { gettext } from "../i18n.js";
import { element, setText } from "../table/dom.js";
import { clock, placed, ticks, who } from "./parts.js";
import { WIDTH } from "./plots.js";

/** @import { Reel } from "./reel.js" */

// The chart runs on a little past the end, or the last race would leave no trace.
const OVERRUN = 1.025;
const STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].map((seconds) => seconds * 1000);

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
    const { players, frames, durationMs, telling } = reel;
    const dealt = telling.scores(frames[0]);
    const withPot = frames.some(reel.game.hasPot);
    const owners = players.map((_, seat) => who(players, seat));
    if (withPot) owners.push(element("span", "replay-who", element("span", "chart-pot-sample"), gettext("Pot")));
    this.#counts = owners.map(() => element("strong", ""));
    // Each name stands beside its band as it was dealt.
    const labels = owners.map((owner, index) => {
      const label = element("div", `seat-${index}`, owner, this.#counts[index]);
      label.style.flexGrow = String(dealt[index]);
      return label;
    });
    const plot = element("div", "chart-plot", ...this.#plot(owners.length), this.#cursor);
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
    const held = this.#reel.telling.scores(this.#reel.frame(seq));
    for (const [index, count] of this.#counts.entries()) setText(count, String(held[index]));
  }

  /** @param {number} ms */
  #share(ms) {
    return ms / (this.#reel.durationMs * OVERRUN || 1);
  }

  /** @param {number} count */
  #plot(count) {
    const { frames, players, telling } = this.#reel;
    /** @type {Map<number, number[]>} */
    const columns = new Map();
    let before = "";
    for (const frame of frames) {
      const scores = telling.scores(frame);
      if (String(scores) !== before) columns.set(Math.round(this.#share(frame.event.at_ms) * WIDTH), scores);
      before = String(scores);
    }
    const owners = Array.from({ length: count }, (_, index) =>
      index < players.length ? `seat-${index}` : "chart-pot",
    );
    return telling.plot([...columns], owners);
  }
}
