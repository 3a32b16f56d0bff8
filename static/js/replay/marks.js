// The marks over the scrubber. Each kind has a shape of its own.

import { gettext } from "../i18n.js";
import { element } from "../table/dom.js";
import { shape } from "./parts.js";

/** @import { MatchEvent } from "../table/types.js" */
/** @import { Reel } from "./reel.js" */

// Each outline starts from the mark's middle.
const KINDS = {
  race: { name: gettext("Race"), y: 17, outline: "m-1.5-5h3v10h-3z" },
  tie: { name: gettext("Tie"), y: 17, outline: "m0-5.5 4.5 5.5-4.5 5.5-4.5-5.5z" },
  mistake: { name: gettext("Mistake"), y: 6, outline: "m-2.5-2.5 5 5m0-5-5 5" },
  exit: { name: gettext("Out"), y: 6, outline: "m-4.5-4h9l-4.5 8z" },
};

/** @type {(event: MatchEvent) => keyof typeof KINDS | null} */
function kindOf(event) {
  if (event.type === "won") return "race";
  if (event.type === "tied") return "tie";
  if (event.type === "out" || event.type === "left") return "exit";
  return event.type === "called" && event.verdict === "wrong" ? "mistake" : null;
}

/**
 * @param {Element} strip Its ends are those of the scrubber's travel.
 * @param {Element} key
 * @param {Reel} reel
 */
export function drawMarks(strip, key, reel) {
  const events = reel.frames.map((frame) => frame.event).filter(kindOf);
  new ResizeObserver(() => {
    const marks = Object.entries(KINDS).flatMap(([kind, { y, outline }]) => {
      // A long match has more marks than the strip has pixels.
      const byPixel = new Map(
        events
          .filter((event) => kindOf(event) === kind)
          .map((event) => [Math.round(((event.seq - 1) / (reel.length - 1)) * strip.clientWidth), event]),
      );
      return [...byPixel].map(([x, event]) => {
        const colour = event.type === "won" ? ` seat-${event.seat}` : "";
        return shape("path", { class: `mark-${kind}${colour}`, d: `M${x} ${y}${outline}` });
      });
    });
    strip.replaceChildren(...marks);
  }).observe(strip);
  for (const [kind, { name, outline }] of Object.entries(KINDS)) {
    const sample = shape(
      "svg",
      { viewBox: "0 0 12 12" },
      shape("path", { class: `mark-${kind}`, d: `M6 6${outline}` }),
    );
    if (events.some((event) => kindOf(event) === kind)) key.append(element("li", "", sample, name));
  }
}
