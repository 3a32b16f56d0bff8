// Whole animals and robots, as SVG text. It touches no page, so scripts/build.js can hand the same to the server.

import { ANIMALS } from "./animals.js";
import { ROBOTS, STEEL } from "./robots.js";
import { both, INK, limb, line, oval, patch, shape } from "./shapes.js";

/** @import { Animal } from "./animals.js" */
/** @import { Robot } from "./robots.js" */

const GLOW = "#7dffd4";

/** @type {(...drawings: string[]) => string} */
const moods = (...drawings) =>
  ["calm", "cheer", "wince", "doze"].map((mood, index) => `<g class="if-${mood}">${drawings[index]}</g>`).join("");

/** @type {(open: string, lids: string) => string} */
const eyes = (open, lids) =>
  moods(
    `<g class="eyes">${open}</g>`,
    ...["M30 51q6-10 12 0", "M31 44l10 5-10 5", "M30 49q6 7 12 0"].map((d) => both(line(d, 3.8, lids))),
  );

/** @type {(x: number) => string} */
const eye = (x) => patch(oval(x, 49, 5.2, 6.2), INK) + patch(oval(x + 1.6, 46.6, 2), "#fff");

const MOUTH = moods(
  line("M43.5 0q6.5 7 13 0"),
  `<g stroke-width="2.4">${shape("M41-1h18q0 12-9 12T41-1", "#8c1d3a")}</g>${patch(oval(50, 7, 4.5, 2.8), "#ff8f9f")}`,
  line("M42 4q2.7-4 5.3 0t5.4 0 5.3 0"),
  patch(oval(50, 3, 3, 3.4), INK),
);
const SIGNS = moods(
  "",
  `<g stroke-width="2">${both(shape("M7 0l2.5 6.5L16 9l-6.5 2.5L7 18l-2.5-6.5L-2 9l6.5-2.5z", "#ffe14d"))}</g>`,
  `<g stroke-width="2.4">${shape("M84 18c13 16 5 21 0 21s-13-5 0-21", "#9fe0ff")}</g>`,
  limb("M82 3h14L82 19h14", 3.5, "#fff"),
);
const JUMPER = `<path class="jumper" d="M27 98q-1-26 23-26t23 26z"/>`;
const AERIAL = `${limb("M50 34V10", 2, STEEL)}<path class="jumper" d="${oval(50, 8, 6)}"/>`;
const SCREEN =
  shape("M32 38h36q9 0 9 9v3q0 9-9 9H32q-9 0-9-9v-3q0-9 9-9", INK) + eyes(both(line("M36 46v5", 8, GLOW)), GLOW);
const CLOCKWORK = `<g class="key">${limb("M70 87h16", 3, "#ffc61f")}${shape("M86 87c-9-17 15-17 6 0 9 17-15 17-6 0", "#ffc61f")}</g>
  <path class="jumper" d="M29 98V76h42v22z"/>${line("M40 89h.1M50 89h.1M60 89h.1", 4.5)}`;

/** @type {(animal: Animal) => string} */
function drawAnimal({ fur, head, mouth = 65, aside = 0, nose = "", lids = INK, paw, body = JUMPER }) {
  const whites = lids === INK ? "" : both(patch(oval(36, 49, 6.2, 7.2), lids));
  const arms =
    paw === undefined
      ? both(`<g class="if-cheer"><path class="jumper" d="M36 94Q12 88 6 68l12-5q6 14 22 16z"/></g>`)
      : "";
  return `${arms}${body}<g class="head">${head.join("")}<g opacity=".5">${both(patch(oval(27, 61, 5.5, 3.8), "#ff6f91"))}</g>
    ${eyes(whites + eye(36) + eye(64), lids)}<g transform="translate(${aside} ${mouth})">${MOUTH}</g>${nose}</g>
    ${paw === "" ? "" : both(`<g class="paw">${shape(paw ?? oval(27, 88, 7.5), fur)}</g>`)}`;
}

/** @type {(robot: Robot) => string} */
const drawRobot = ({ tin, back = "", front }) =>
  `${CLOCKWORK}<g class="head">${AERIAL}${back}${both(shape("M16 42h-6v14h6z", STEEL))}
    ${shape("M28 22h44q12 0 12 12v32q0 12-12 12H28q-12 0-12-12V34q0-12 12-12", tin)}${front}${SCREEN}</g>`;

/** The person's own animal, in a robot's goggles and wound up with its key. @type {(animal: Animal) => string} */
const drawStandIn = ({ head, nose = "" }) =>
  `${CLOCKWORK}<g class="head">${head.join("")}${AERIAL}
    ${shape("M24 31h52q8 0 8 8v17q0 8-8 8H24q-8 0-8-8V39q0-8 8-8", STEEL)}${SCREEN}
    <g transform="translate(0 5)">${nose || line("M44 64q6 5 12 0")}</g></g>`;

/** @type {(name: string, bot: boolean) => string} */
export function figure(name, bot) {
  const drawing = name in ROBOTS ? drawRobot(ROBOTS[name]) : (bot ? drawStandIn : drawAnimal)(ANIMALS[name]);
  return `<g class="figure">${drawing}</g>${SIGNS}`;
}
