// The marks over the scrubber. Each kind has a shape of its own.

import { element, svgElement } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @import { Frame } from "../../table/types.js" */
/** @import { Reel } from "../../table/replay/reel.js" */

// Each outline starts from the mark's middle.
const KINDS = {
  race: { name: gettext("Race"), y: 17, outline: "m-1.5-5h3v10h-3z" },
  tie: { name: gettext("Tie"), y: 17, outline: "m0-5.5 4.5 5.5-4.5 5.5-4.5-5.5z" },
  mistake: { name: gettext("Mistake"), y: 6, outline: "m-2.5-2.5 5 5m0-5-5 5" },
  exit: { name: gettext("Out or left"), y: 6, outline: "m-4.5-4h9l-4.5 8z" },
};

/** @type {(frame: Frame, reel: Reel) => keyof typeof KINDS | null} */
function kindOf(frame, { game }) {
  const [{ event }, winners] = [frame, game.raceWinners(frame)];
  if (winners.length) return winners.length > 1 ? "tie" : "race";
  if (event.type === "out" || event.type === "left") return "exit";
  return event.type === "called" && event.verdict === "wrong" ? "mistake" : null;
}

/**
 * @param {Element} strip Its ends are those of the scrubber's travel.
 * @param {Element} key
 * @param {Reel} reel
 */
export function drawMarks(strip, key, reel) {
  const frames = reel.frames.filter((frame) => kindOf(frame, reel));
  new ResizeObserver(() => {
    const marks = Object.entries(KINDS).flatMap(([kind, { y, outline }]) => {
      // A long match has more marks than the strip has pixels.
      const byPixel = new Map(
        frames
          .filter((frame) => kindOf(frame, reel) === kind)
          .map((frame) => [Math.round(((frame.seq - 1) / (reel.length - 1)) * strip.clientWidth), frame]),
      );
      return [...byPixel].map(([x, frame]) => {
        const colour = kind === "race" ? ` seat-${reel.game.raceWinners(frame)[0]}` : "";
        return svgElement("path", { class: `mark-${kind}${colour}`, d: `M${x} ${y}${outline}` });
      });
    });
    strip.replaceChildren(...marks);
  }).observe(strip);
  for (const [kind, { name, outline }] of Object.entries(KINDS)) {
    const sample = svgElement(
      "svg",
      { viewBox: "0 0 12 12" },
      svgElement("path", { class: `mark-${kind}`, d: `M6 6${outline}` }),
    );
    if (frames.some((frame) => kindOf(frame, reel) === kind)) key.append(element("li", "", sample, name));
  }
}
