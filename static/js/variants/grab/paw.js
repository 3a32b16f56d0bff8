// An animal's arm, reaching up from the foot of its drawing: a sleeve in its seat's colour, and a paw.

import { ANIMALS } from "../../lib/art/animals.js";
import { ROBOTS, STEEL } from "../../lib/art/robots.js";
import { both, line, oval, patch, shape } from "../../lib/art/shapes.js";
import { svgElement } from "../../lib/dom.js";

/** @import { Seat } from "../../table/seat.js" */

/** @param {Seat} seat */
export function paw({ number, animal }) {
  const face = animal.querySelector("svg")?.dataset.face ?? "";
  const fur = ANIMALS[face]?.fur ?? ROBOTS[face]?.tin ?? STEEL;
  const drawing = svgElement("svg", { class: `grab-paw seat-${number}`, viewBox: "0 0 100 100" });
  drawing.innerHTML = `<path class="sleeve" d="M27 80h46l3 62q-26 16-52 0z"/>${line("M27 101h46")}
    ${both(shape(oval(16, 42, 11, 14), fur), shape(oval(38, 21, 12, 16), fur))}
    ${shape("M50 28c25 0 37 17 35 35S68 90 50 90 17 81 15 63s10-35 35-35", fur)}
    <g opacity=".45">${both(patch(oval(15, 39, 4.5, 6), "#fff"), patch(oval(38, 17, 5, 7), "#fff"))}</g>
    ${both(line("M40 50v12"))}`;
  return drawing;
}
