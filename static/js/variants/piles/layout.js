// Where the seats go. The face-up cards gather in the middle, edge to edge, and each has its animal on the outside.
// Every way of doing that is tried, and large cards close together win, so one rule serves two seats on a television
// and twelve on a phone. No two boxes ever overlap.

import { best, CARD_HEIGHT, clamp, marginFor, spread } from "../../table/measures.js";

/** @import { Box } from "../../table/measures.js" */
/** @typedef {"near" | "left" | "far" | "right" | "pot"} Side Where a card's animal sits. */
/** @typedef {{column: number, row: number, side: Side}} Cell A card's centre, counted in cards. */

/**
 * @typedef {object} Layout
 * @property {number} margin
 * @property {number} card A card's width.
 * @property {number} perch The width of an animal with its name.
 * @property {(Box & {side: Side})[]} seats Clockwise from the nearest. Each holds a card and a perch.
 * @property {Box | null} pot
 * @property {Box} middle Round all the face-up cards.
 */

const PERCH_HEIGHT = 1.16;
const READABLE_CARD = 70;

/**
 * A near row, a far row, and rows of two between them.
 * @param {{near: number, far: number, pairs: number}} counts
 * @param {"inside" | "beside" | null} pot
 * @returns {Cell[]}
 */
function cells({ near, far, pairs }, pot) {
  const between = Math.max(pairs, pot === "inside" ? 1 : 0);
  const [edge, reach] = [(between + 1) / 2, pot === "inside" ? 1 : 0.5];
  /** @type {(column: number, row: number, side: Side) => Cell} */
  const cell = (column, row, side) => ({ column, row, side });
  const ring = [
    ...spread(near).map((column) => cell(-column, edge, "near")),
    ...spread(pairs).map((row) => cell(-reach, -row, "left")),
    ...spread(far).map((column) => cell(column, -edge, "far")),
    ...spread(pairs).map((row) => cell(reach, row, "right")),
  ];
  const first = Math.floor(near / 2);
  const seats = [...ring.slice(first), ...ring.slice(0, first)];
  if (pot === "beside") return [...seats, cell((Math.max(near, far) + 1) / 2, far ? 0 : edge, "pot")];
  return pot ? [...seats, cell(0, 0, "pot")] : seats;
}

/** @type {(cell: Cell) => Cell} */
const seatedAside = (cell) => (cell.side === "near" ? { ...cell, side: "left" } : cell);

/**
 * @param {number} count
 * @param {boolean} withPot
 * @returns {Generator<Cell[]>}
 */
function* arrangements(count, withPot) {
  for (let pairs = 0; 2 * pairs <= count; pairs++) {
    const rest = count - 2 * pairs;
    const even = { near: Math.ceil(rest / 2), far: Math.floor(rest / 2), pairs };
    for (const counts of count === 2 && !pairs ? [even, { near: 2, far: 0, pairs }] : [even]) {
      yield cells(counts, withPot ? "inside" : null);
      // A wide, low table has no height to spare for one animal below.
      if (rest === 1) yield cells(counts, withPot ? "inside" : null).map(seatedAside);
      if (withPot && !pairs) yield cells(counts, "beside");
    }
  }
}

/** @type {(boxes: Box[]) => Box} */
function around(boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** @type {(arrangement: Cell[], card: number, perch: number) => {cards: Box[], seats: (Box & {side: Side})[]}} */
function boxes(arrangement, card, perch) {
  const [gap, height] = [clamp(4, card * 0.08, 20), card * CARD_HEIGHT];
  const cards = arrangement.map(({ column, row }) => ({
    x: column * (card + gap),
    y: row * (height + gap),
    width: card,
    height,
  }));
  const seats = arrangement.map(({ side }, index) => {
    const { x, y } = cards[index];
    const wider = side === "left" || side === "right" ? perch + gap : 0;
    const taller = side === "near" || side === "far" ? perch * PERCH_HEIGHT + gap : 0;
    const corner = { x: side === "left" ? x - wider : x, y: side === "far" ? y - taller : y };
    return { ...corner, width: card + wider, height: height + taller, side };
  });
  return { cards, seats };
}

/** @type {(low: number, high: number, fits: (size: number) => boolean) => number} */
function largest(low, high, fits) {
  if (high - low < 1) return low;
  const size = Math.ceil((low + high) / 2);
  return fits(size) ? largest(size, high, fits) : largest(low, size - 1, fits);
}

/** @type {(card: number) => number} The least that an animal gets. */
const perchFor = (card) => Math.floor(Math.min(card, 12 + card * 0.6));

/** @type {(card: number) => number} Once a card reads at a glance, more size counts for less. */
const worth = (card) => Math.min(card, READABLE_CARD * (card / READABLE_CARD) ** 0.7);

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @param {boolean} withPot
 * @returns {Layout}
 */
export function layout(width, height, count, withPot) {
  const margin = marginFor(width, height);
  /** @type {(arrangement: Cell[], card: number, perch: number) => boolean} */
  const fits = (arrangement, card, perch) => {
    const all = around(boxes(arrangement, card, perch).seats);
    return all.width <= width - 2 * margin && all.height <= height - 2 * margin;
  };
  const { arrangement, card } = best(
    [...arrangements(count, withPot)].map((arrangement) => {
      const card = largest(1, Math.floor(height / 2), (size) => fits(arrangement, size, perchFor(size)));
      const apart = arrangement.flatMap((one) =>
        arrangement.map((other) => Math.hypot(one.column - other.column, (one.row - other.row) * CARD_HEIGHT)),
      );
      return { arrangement, card, score: worth(card) / Math.max(...apart) ** 0.4 };
    }),
  );
  const roomy = Math.floor(Math.min(card, 20 + card * 0.7));
  const perch = largest(perchFor(card), roomy, (size) => fits(arrangement, card, size));
  const { cards, seats } = boxes(arrangement, card, perch);
  const all = around(seats);
  /** @type {<Placed extends Box>(box: Placed) => Placed} Whole pixels keep a card sharp. */
  const centred = (box) => ({
    ...box,
    x: Math.round(box.x - all.x + (width - all.width) / 2),
    y: Math.round(box.y - all.y + (height - all.height) / 2),
    width: Math.round(box.width),
    height: Math.round(box.height),
  });
  const placed = seats.map(centred);
  return {
    margin,
    card,
    perch,
    seats: placed.slice(0, count),
    pot: placed[count] ?? null,
    middle: centred(around(cards)),
  };
}
