// Everybody's score over time, drawn as the game likes it. It also seeks.

import { element, find, setText } from "../../lib/dom.js";
import { placed, ticks, who } from "../../table/replay/parts.js";
import { WIDTH } from "../../table/replay/plots.js";
import { clock } from "../../table/sentences.js";

/** @import { Reel } from "../../table/replay/reel.js" */

// The chart runs on a little past the end, or the last race would leave no trace.
const OVERRUN = 1.025;
const STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].map((seconds) => seconds * 1000);

/** @type {(reel: Reel, seek: (seq: number) => void) => (seq: number) => void} */
export function setUpChart(reel, seek) {
  const { players, frames, durationMs, telling } = reel;
  const share = (/** @type {number} */ ms) => ms / (durationMs * OVERRUN || 1);
  const owners = players.map((_, seat) => who(players, seat));
  if (telling.middleName && frames.some((frame) => telling.scores(frame)[players.length]))
    owners.push(element("span", "replay-who", element("span", "chart-pot-sample"), telling.middleName));
  const counts = owners.map(() => element("strong", ""));
  // Each name stands beside its band as it was dealt.
  const labels = owners.map((owner, index) => {
    const label = element("div", `seat-${index}`, owner, counts[index]);
    label.style.flexGrow = String(telling.scores(frames[0])[index]);
    return label;
  });

  /** @type {Map<number, number[]>} */
  const columns = new Map();
  let before = "";
  for (const frame of frames) {
    const scores = telling.scores(frame);
    if (String(scores) !== before) columns.set(Math.round(share(frame.event.at_ms) * WIDTH), scores);
    before = String(scores);
  }
  const colours = owners.map((_, index) => (index < players.length ? `seat-${index}` : "chart-pot"));
  const cursor = element("span", "chart-cursor");
  const plot = element("div", "chart-plot", ...telling.plot([...columns], colours), cursor);
  find("#chart").prepend(element("div", "chart-labels", ...labels), plot);
  for (const ms of ticks(0, durationMs, STEPS_MS))
    find("#chart-axis").append(placed(element("span", "", clock(ms)), share(ms)));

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

  return (seq) => {
    placed(cursor, share(reel.timeOf(seq)));
    const held = telling.scores(reel.frame(seq));
    for (const [index, count] of counts.entries()) setText(count, String(held[index]));
  };
}
