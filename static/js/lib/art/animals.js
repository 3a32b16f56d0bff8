// People's animals, in the order of games/models/animals.py. No two share an outline or a main colour.
// Each leaves room for the same eyes, at 36 and 64 across and 49 down.

import { both, INK, limb, line, oval, patch, shape } from "./shapes.js";

/**
 * @typedef {object} Animal
 * @property {string} fur The colour of its paws.
 * @property {string[]} head
 * @property {number} [mouth] How far down it is, if not 65.
 * @property {number} [aside] How far the mouth is from the middle.
 * @property {string} [nose] What lies over the mouth.
 * @property {string} [lids] The colour of closed eyes, where ink would not show.
 * @property {string} [paw] The left one, if it is not round.
 * @property {string} [body] In place of the jumper.
 */

const PINK = "#ffa3bd";
const CREAM = "#fff3dc";
const SLATE = "#4d4a6d";
const NOSE = "M44.5 57q5.5-2 11 0-1 5-5.5 5.5-4.5-.5-5.5-5.5";

/** @type {Record<string, Animal>} */
export const ANIMALS = {
  cat: {
    fur: "#ffa23e",
    head: [
      both(shape("M16 42Q9 20 15 5q17 3 28 19z", "#ffa23e"), patch("M20 30q-3-9-1-17 8 3 13 10z", PINK)),
      shape("M50 20c24 0 38 15 38 34 0 17-16 26-38 26S12 71 12 54c0-19 14-34 38-34", "#ffa23e"),
      line("M50 24v11M41 25l1 7M59 25l-1 7", 4, "#d9641c"),
      patch(oval(50, 66, 16, 11), CREAM),
      both(line("M17 57 4 54M18 64 6 68", 2.4)),
    ],
    nose: shape("M47 58h6l-3 3z", INK),
  },
  elephant: {
    fur: "#8fc3f5",
    head: [
      both(shape("M32 27C14 6 0 24 2 44s12 34 28 20z", "#8fc3f5"), patch("M24 31C13 21 7 33 9 45s6 18 14 14z", PINK)),
      shape(oval(50, 49, 29, 30), "#8fc3f5"),
      line("M50 19q0-6-5-8m6 8q2-5 6-6"),
    ],
    mouth: 66,
    aside: -13,
    nose: `<path d="M43 56c-2 22 9 32 23 29 7-2 10-7 10-13l-9-2c-1 8-11 9-10-14" fill="#8fc3f5"/>${line("M48 61h4M49 67h4", 2, "#5b93d4")}`,
  },
  pig: {
    fur: "#ffb0c8",
    head: [
      shape(oval(50, 50, 36, 30), "#ffb0c8"),
      both(shape("M37 21C28 8 12 11 5 20q3 16 13 19 13-4 19-18", "#f97fa8")),
    ],
    mouth: 71,
    nose: shape(oval(50, 60, 11, 7.5), "#f97fa8") + line("M46 59v2M54 59v2", 3.4),
  },
  dino: {
    fur: "#62d26f",
    head: [
      both(shape("M24 34q-9-9-8-20 12 0 21 9z", "#ffc61f")),
      shape("M39 21q3-12 11-18 8 6 11 18z", "#ffc61f"),
      shape("M50 18c19 0 29 12 30 29 14 14 9 33-30 33S6 61 20 47c1-17 11-29 30-29", "#62d26f"),
      patch(oval(50, 28, 4, 3) + oval(41, 33, 2.5) + oval(59, 33, 2.5), "#2ba552"),
      line("M46 58h.1M54 58h.1", 3.2),
    ],
    mouth: 66,
  },
  lion: {
    fur: "#ffd04d",
    head: [
      shape(
        "M38 9q12-12 24 0 17-3 21 12 16 7 10 23 8 15-7 24-1 17-19 15-17 10-34 0-18 2-19-15-15-9-7-24-6-16 10-23Q21 6 38 9",
        "#d9641c",
      ),
      both(shape(oval(28, 27, 8), "#ffd04d"), patch(oval(28, 27, 3.5), "#d9641c")),
      shape(oval(50, 51, 30, 27), "#ffd04d"),
      patch(oval(50, 65, 14, 10), CREAM),
    ],
    mouth: 66,
    nose: patch(NOSE, "#7a3b1d"),
  },
  octopus: {
    fur: "#b684ff",
    body: both(limb("M32 70C26 86 8 86 8 72", 9, "#b684ff"), limb("M43 74q0 20-15 18", 9, "#b684ff")),
    paw: "",
    head: [
      shape("M50 7c22 0 34 17 34 39 0 21-12 31-34 31S16 67 16 46C16 24 28 7 50 7", "#b684ff"),
      patch(oval(65, 22, 5) + oval(73, 33, 3) + oval(56, 31, 2.5), "#dcc4ff"),
      `<path class="jumper" d="M31 17 17 12l2 19 12-14 4-14 11 13z"/>${shape(oval(31, 17, 3.5), "#fff")}`,
    ],
    mouth: 61,
  },
  panda: {
    fur: SLATE,
    head: [
      both(shape(oval(23, 23, 13), SLATE)),
      shape("M50 18c23 0 37 17 37 36 0 17-15 26-37 26S13 71 13 54c0-19 14-36 37-36", "#fff"),
      both(patch("M38 38c9 1 9 14 2 20s-17 2-16-6 7-15 14-14", SLATE)),
    ],
    lids: "#fff",
    mouth: 67,
    nose: patch(NOSE, INK),
  },
  crab: {
    fur: "#ff6257",
    body: both(limb("M24 72 11 82M33 78l-8 14", 5, "#ff6257"), limb("M22 56Q12 48 15 34", 6, "#ff6257")),
    paw: "",
    head: [
      both(shape("M15 5l3 16 11-11c9 12 2 26-11 26C2 36-2 14 15 5", "#ff6257")),
      shape("M50 39c26 0 40 11 40 23S72 85 50 85 10 74 10 62s14-23 40-23", "#ff6257"),
      both(shape(oval(36, 47, 11, 12), "#fff")),
      `<path class="jumper" d="M50 86l-14-7v16l14-7 14 7V79z"/>`,
    ],
  },
  dog: {
    fur: "#f6dcb0",
    head: [
      shape("M50 15c20 0 30 13 32 35 2 20-11 30-32 30S16 70 18 50c2-22 12-35 32-35", "#f6dcb0"),
      patch(oval(65, 47, 11, 13), "#dba05c") + patch(oval(50, 66, 16, 11), "#fff"),
      both(shape("M33 18C16 10 3 34 3 54c0 16 16 17 19 2 2-13 4-24 11-38", "#a5652f")),
    ],
    mouth: 67,
    nose: patch(oval(50, 59, 7, 5), INK) + line("M47 57.5h3", 1.8, "#fff"),
  },
  unicorn: {
    fur: "#fff",
    head: [
      shape("M66 22c24 2 21 22 27 30 7 12-3 28-17 24z", "#b684ff"),
      shape("M34 24C14 26 16 42 10 50s0 22 14 20z", "#5fd6e0"),
      both(shape("M25 36q-9-12-6-23 13 2 19 13z", "#fff"), patch("M26 28q-3-5-3-9 5 2 8 6z", PINK)),
      shape("M50 22c20 0 30 13 30 31S68 81 50 81 20 71 20 53s10-31 30-31", "#fff"),
      patch(oval(50, 68, 18, 11), "#ffdbe8") + line("M45 62h.1M55 62h.1", 3, "#d9649a"),
      shape("M29 36c0-19 34-22 44-2q-11 7-20-2-11 9-24 4", "#ff7ab8"),
      shape("M43 25 50 1l7 24q-7 4-14 0", "#ffc61f") + line("M46 18l8-4", 2),
    ],
    mouth: 68,
  },
  monkey: {
    fur: "#b9743a",
    head: [
      both(shape(oval(14, 49, 12), "#b9743a"), patch(oval(14, 49, 6), "#ffd9b0")),
      shape(
        "M44 18q-3-7-7-9 9-2 13 3 2-7 9-7-2 7-1 13c15 3 24 16 24 32 0 19-13 30-32 30S18 69 18 50c0-17 10-29 26-32",
        "#b9743a",
      ),
      patch("M50 38c9-13 29-4 25 13l-2 6c6 14-8 20-23 20s-29-6-23-20l-2-6c-4-17 16-26 25-13", "#ffd9b0"),
      line("M47.5 58h.1M52.5 58h.1", 2.8),
    ],
  },
  penguin: {
    fur: "#3f62c4",
    body: both(shape(oval(36, 94, 11, 5), "#ffa23e")),
    paw: "M21 68C8 68 3 82 4 90q14 0 21-12z",
    head: [
      shape("M50 7c23 0 32 22 34 48 2 24-10 37-34 37S14 79 16 55C18 29 27 7 50 7", "#3f62c4"),
      patch("M50 38c7-17 27-9 27 12s0 39-27 39-27-18-27-39 20-29 27-12", "#fff"),
      `<path class="jumper" d="M50 81l-14-7v16l14-7 14 7V74z"/>`,
    ],
    mouth: 63,
    nose: shape("M42 57q8-8 16 0-3 6-8 6t-8-6", "#ffa23e"),
  },
};
