// Where things go round one pile: the cards in the middle, and the animals in rows below and above them, or in columns
// on either side. Every way is tried, and the largest cards and animals win. No two boxes ever overlap.

import { best, clamp, marginFor, spread } from "./measures.js";

/** @import { Box } from "./measures.js" */
/** @typedef {{margin: number, card: number, perch: number, seats: Box[], middle: Box}} Layout */

// In perches, with room for a crown and between neighbours.
const [PERCH_HEIGHT, CELL_WIDTH, CELL_HEIGHT] = [1.3, 1.1, 1.46];
const LOVABLE_PERCH = 64;
const ANIMAL_SHARES = [0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7];

/**
 * Lengths come as [along, across]: along a line of animals, and from the cards out to it.
 * @param {number[]} room
 * @param {number[]} middle
 * @param {boolean} columns
 * @param {number[]} groups How many sit on the first side, and on the other.
 * @param {number} lines On each side.
 * @param {number} share An animal's width, in cards.
 */
function candidate(room, middle, columns, groups, lines, share) {
  const turn = (/** @type {number[]} */ [x, y]) => (columns ? [y, x] : [x, y]);
  const [space, pile] = [turn(room), turn(middle)];
  const cell = turn([CELL_WIDTH * share, CELL_HEIGHT * share]);
  const abreast = Math.ceil(groups[0] / lines);
  const depths = groups.map((group) => Math.ceil(group / abreast) * cell[1]);
  const depth = pile[1] + depths[0] + depths[1];
  const card = Math.max(1, Math.min(space[0] / Math.max(pile[0], abreast * cell[0]), space[1] / depth));
  // Once an animal is large enough to love, more size counts for less.
  const score = card * Math.min(card * share, Math.sqrt(card * share * LOVABLE_PERCH)) ** 0.9 * 0.97 ** lines;
  return { turn, columns, groups, space, pile, cell, abreast, depths, depth, card, share, score };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @param {number[]} size The width and height of the middle, in card widths.
 * @returns {Layout} Its seats run clockwise from the nearest.
 */
export function ring(width, height, count, size) {
  const margin = marginFor(width, height);
  const room = [width - 2 * margin, height - 2 * margin];
  const halves = [Math.ceil(count / 2), Math.floor(count / 2)];
  const candidates = ANIMAL_SHARES.flatMap((share) => [
    candidate(room, size, false, [count, 0], 1, share),
    ...[1, 2, 3].flatMap((lines) =>
      [false, true].map((columns) => candidate(room, size, columns, halves, lines, share)),
    ),
  ]);
  const { turn, columns, groups, space, pile, cell, abreast, depths, depth, card, share } = best(candidates);
  const perch = Math.floor(card * share);
  const air = clamp(0, (space[1] / card - depth) / 4, 0.12);
  const pitch = Math.min(space[0] / card / abreast, cell[0] * 1.3);
  // The first side is below the cards, or to their left.
  const outwards = columns ? -1 : 1;
  const centre = (outwards * (depths[1] - depths[0] - (groups[1] ? 0 : air))) / 2;

  /** @type {(along: number, across: number, boxWidth: number, boxHeight: number) => Box} */
  const box = (along, across, boxWidth, boxHeight) => {
    const [x, y] = turn([along * card, (centre + across) * card]);
    const corner = { x: Math.round(x + (width - boxWidth) / 2), y: Math.round(y + (height - boxHeight) / 2) };
    return { ...corner, width: Math.round(boxWidth), height: Math.round(boxHeight) };
  };
  const seats = groups.flatMap((group, side) =>
    Array.from({ length: group }, (_, index) => {
      const [line, way] = [Math.floor(index / abreast), side ? -1 : 1];
      const along = spread(Math.min(abreast, group - line * abreast))[index % abreast] * pitch;
      const across = pile[1] / 2 + air + (line + 0.5) * cell[1];
      return box(along * (columns ? -way : 1), across * way * outwards, perch, perch * PERCH_HEIGHT);
    }),
  );
  const middle = box(0, 0, card * size[0], card * size[1]);
  return { margin, card: Math.floor(card), perch, seats, middle };
}
