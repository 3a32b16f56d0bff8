// The bots, in the order of BOT_NAMES: tin toys with square heads. Each leaves room for the same screen, from 23 to 77
// across and from 37 to 60 down.

import { both, INK, limb, line, oval, patch, shape } from "./shapes.js";

/** @typedef {{tin: string, back?: string, front: string}} Robot What is behind its head, and what is on it. */

export const STEEL = "#c9d2e3";
const GOLD = "#ffc61f";
const TEETH = shape("M45 68h10v9H45zM50 68v9", "#fff");
const GRILLE = line("M43 71v2M50 71v2M57 71v2");
const SNOUT = patch("M44 62h12l-6 6z", INK);

/** @type {(colour: string, tip: number) => string} */
const beak = (colour, tip) => shape(`M41 61h18L50 ${tip}z`, colour);
const whiskers = both(line("M28 67 7 64M28 72 9 76", 2.2));

/** @type {Record<string, Robot>} */
export const ROBOTS = {
  otter: {
    tin: "#b98a62",
    back: both(shape(oval(17, 26, 9), "#b98a62"), patch(oval(16, 25, 3.5), INK)),
    front: patch(oval(50, 69, 19, 8), "#fff3dc") + SNOUT + GRILLE + whiskers,
  },
  heron: {
    tin: "#a9c4dd",
    back: limb("M44 24Q30 6 10 10M36 26Q22 16 5 23", 3.5, "#5a6fa8"),
    front: patch("M30 24h40l-20 9z", "#5a6fa8") + beak(GOLD, 96) + line("M50 70v12", 2),
  },
  badger: {
    tin: "#f4f4fa",
    back: both(shape("M17 30V13h17v12z", "#5d5b7c"), patch("M22 18h7v5h-7z", "#fff")),
    front: both(patch("M28 24h14l1 53H28z", "#5d5b7c")) + patch(oval(50, 68, 6.5, 5), INK),
  },
  fox: {
    tin: "#ff7f3f",
    back: both(shape("M16 36 13 3l28 21z", "#ff7f3f"), patch("M15 5l11 9-10 5z", INK)),
    front:
      shape("M16 55 5 62q10 16 27 16h36q17 0 27-16l-11-7Q60 56 50 70 40 56 16 55", "#fff") +
      patch(oval(50, 70, 6, 4.5), INK),
  },
  robin: {
    tin: "#9c7b66",
    back: both(shape("M16 48 2 56l4 6-2 7 14 2z", "#7a5a48")),
    front: patch("M18 52h64v14q0 11-12 11H30q-12 0-12-11z", "#f5503c") + beak(GOLD, 72),
  },
  hare: {
    tin: "#e3c9a0",
    back: both(shape("M23 26V8q0-8 8-8t8 8v18z", "#e3c9a0"), line("M31 9v11", 5, "#ff8fb0")),
    front: TEETH + shape("M45 62h10l-5 6z", "#ff8fb0") + whiskers,
  },
  owl: {
    tin: "#9d86d9",
    back: both(shape("M17 40 7 12l30 11z", "#6f57b8")),
    front: both(shape(oval(34, 48, 17, 18), GOLD), line("M24 70l4 3 4-3", 2.2)) + beak("#ff8a1f", 75),
  },
  seal: {
    tin: "#86cfe0",
    back: both(shape("M18 60 1 80q14 4 24-6z", "#4fa6c4")),
    front: both(patch(oval(43, 69, 9, 7), "#fff"), line("M39 68h.1M43 72h.1", 2.2)) + SNOUT,
  },
  mole: {
    tin: "#7b7599",
    front: `${shape("M16 33q2-19 34-19t34 19z", GOLD)}${shape("M9 33h82", GOLD)}${shape(oval(50, 23, 6), "#fff")}${TEETH}${shape(oval(50, 64, 8, 5.5), "#ff8fb0")}`,
  },
  wren: {
    tin: "#dda35a",
    back: shape("M22 34 3 14l8-3 3-8 8 2 8-2 6 22z", "#a5652f") + line("M14 13l11 14M24 10l5 14", 2),
    front: both(line("M26 31h14", 3.5, "#fff3dc"), line("M25 68h.1M33 72h.1", 3.5, "#a5652f")) + beak("#7a5a48", 76),
  },
  frog: {
    tin: "#8fd44a",
    back: both(shape(oval(28, 21, 13), "#8fd44a"), shape(oval(28, 18, 4.5), GOLD)),
    front: shape("M28 65h44q-4 9-22 9t-22-9", "#ff8f85"),
  },
  swan: {
    tin: "#fff",
    back: both(shape("M18 70Q0 62 2 30l7 6 1-16 10 14z", "#e1e7fa")),
    front:
      patch("M41 58h18v8H41z", INK) + shape("M41 65h18q0 18-9 18t-9-18", "#ff7f3f") + line("M47 70h.1M53 70h.1", 2),
  },
};
