// Where the seats go. The face-up cards gather in the middle, edge to edge, and each has its animal on the outside.
// Every way of doing that is tried, and large cards close together win, so one rule serves two seats on a television
// and twelve on a phone. The pot's place is settled with theirs, so no card moves when one comes. It takes a gap
// that they leave, if one is large enough. No two cards or animals ever overlap.

import { CARD_HEIGHT, clamp, marginFor, spread } from "../../table/measures.js";

/** @import { Box } from "../../table/measures.js" */
/** @typedef {"near" | "left" | "far" | "right" | "pot"} Side Where a card's animal sits. */
/** @typedef {{column: number, row: number, side: Side}} Cell A card's centre, counted in cards. */

/**
 * @typedef {object} Layout
 * @property {number} margin
 * @property {number} card A card's width.
 * @property {number} perch The width of an animal with its name.
 * @property {(Box & {side: Side})[]} seats Clockwise from the nearest. Each holds a card and a perch.
 * @property {Box[]} taken Those cards and perches.
 * @property {Box} pot
 * @property {Box} middle Round all the face-up cards.
 */

const PERCH_HEIGHT = 1.16;
const READABLE_CARD = 70;
const READABLE_POT = 54;
// On a phone the animals stop growing at this size, and leave the rest to the cards.
const [PHONE_WIDTH, PHONE_PERCH] = [480, 60];
const POT_GAP = 7;
// Cards may give up a little of their size, to open a gap for the pot.
const SHRINKS = [1, 0.97, 0.94, 0.91, 0.88];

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

/** @type {(arrangement: Cell[], card: number, perch: number) => Record<"cards" | "perches" | "seats", Box[]>} */
function boxes(arrangement, card, perch) {
  const [gap, height, perchHeight] = [clamp(4, card * 0.06, 20), card * CARD_HEIGHT, perch * PERCH_HEIGHT];
  const cards = arrangement.map(({ column, row }) => ({
    x: column * (card + gap),
    y: row * (height + gap),
    width: card,
    height,
  }));
  const perches = arrangement.map(({ side }, index) => {
    const across = { left: -perch - gap, right: card + gap }[String(side)] ?? (card - perch) / 2;
    const down = { far: -perchHeight - gap, near: height + gap }[String(side)] ?? (height - perchHeight) / 2;
    return { x: cards[index].x + across, y: cards[index].y + down, width: perch, height: perchHeight };
  });
  return { cards, perches, seats: cards.map((box, index) => around([box, perches[index]])) };
}

/** @type {(felt: Box, taken: Box[], width: number) => Box | undefined} The free place that is nearest the middle. */
function gapFor(felt, taken, width) {
  const height = width * CARD_HEIGHT;
  /** @type {(start: "x" | "y", length: "width" | "height", size: number) => number[]} Centred, or against something. */
  const places = (start, length, size) =>
    [
      ...new Set([
        felt[start] + (felt[length] - size) / 2,
        ...taken.flatMap((box) => [box[start] - size - POT_GAP, box[start] + box[length] + POT_GAP]),
      ]),
    ].filter((at) => at >= felt[start] && at + size <= felt[start] + felt[length]);
  const slack = POT_GAP - 0.01;
  /** @type {(x: number, y: number) => boolean} */
  const isFree = (x, y) =>
    taken.every(
      (box) =>
        x + width + slack <= box.x ||
        box.x + box.width + slack <= x ||
        y + height + slack <= box.y ||
        box.y + box.height + slack <= y,
    );
  const [xs, ys] = [places("x", "width", width), places("y", "height", height)];
  const free = xs.flatMap((x) => ys.filter((y) => isFree(x, y)).map((y) => ({ x, y, width, height })));
  /** @type {(box: Box) => number} */
  const distance = ({ x, y }) =>
    Math.hypot(x + width / 2 - felt.x - felt.width / 2, y + height / 2 - felt.y - felt.height / 2);
  return free.sort((one, other) => distance(one) - distance(other))[0];
}

/** @type {(low: number, high: number, fits: (size: number) => boolean) => number} */
function largest(low, high, fits) {
  if (high - low < 1) return low;
  const size = Math.ceil((low + high) / 2);
  return fits(size) ? largest(size, high, fits) : largest(low, size - 1, fits);
}

/** @type {(card: number) => number} Once a card reads at a glance, more size counts for less. */
const worth = (card) => Math.min(card, READABLE_CARD * (card / READABLE_CARD) ** 0.7);

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @returns {Layout}
 */
export function layout(width, height, count) {
  const margin = marginFor(width, height);
  /** @type {(card: number) => number} The least that an animal gets. */
  const perchFor = (card) => Math.floor(Math.min(card, 12 + card * 0.6, width < PHONE_WIDTH ? PHONE_PERCH : card));
  /** @type {(arrangement: Cell[], card: number, perch: number) => boolean} */
  const fits = (arrangement, card, perch) => {
    const all = around(boxes(arrangement, card, perch).seats);
    return all.width <= width - 2 * margin && all.height <= height - 2 * margin;
  };

  /** @type {(arrangement: Cell[], card: number, perch: number) => Layout | null} Null if the pot has no place. */
  function placed(arrangement, card, perch) {
    const { cards, perches, seats } = boxes(arrangement, card, perch);
    const all = around(seats);
    /** @type {(box: Box) => Box} Whole pixels keep a card sharp. */
    const centred = (box) => ({
      x: Math.round(box.x - all.x + (width - all.width) / 2),
      y: Math.round(box.y - all.y + (height - all.height) / 2),
      width: Math.round(box.width),
      height: Math.round(box.height),
    });
    const taken = [...cards.slice(0, count), ...perches.slice(0, count)].map(centred);
    const felt = { x: margin, y: margin, width: width - 2 * margin, height: height - 2 * margin };
    const hasGap = (/** @type {number} */ size) => Boolean(gapFor(felt, taken, size));
    const least = Math.min(card, Math.max(READABLE_POT, Math.round(card * 0.4)));
    const pot = cards[count]
      ? centred(cards[count])
      : hasGap(least) && gapFor(felt, taken, largest(least, card, hasGap));
    if (!pot) return null;
    const sided = seats.slice(0, count).map((box, index) => ({ ...centred(box), side: arrangement[index].side }));
    return { margin, card, perch, seats: sided, taken, pot, middle: centred(around(cards)) };
  }

  const candidates = [...arrangements(count, false), ...arrangements(count, true)].flatMap((arrangement) => {
    const most = largest(1, Math.floor(height / 2), (size) => fits(arrangement, size, perchFor(size)));
    const apart = arrangement.flatMap((one) =>
      arrangement.map((other) => Math.hypot(one.column - other.column, (one.row - other.row) * CARD_HEIGHT)),
    );
    const cards = SHRINKS.map((share) => Math.ceil(most * share));
    return cards.map((card) => ({ arrangement, card, score: worth(card) / Math.max(...apart) ** 0.4 }));
  });
  for (const { arrangement, card } of candidates.sort((one, other) => other.score - one.score)) {
    const roomy = Math.floor(Math.min(card, 20 + card * 0.7));
    const perch = largest(perchFor(card), roomy, (size) => fits(arrangement, card, size));
    const found = placed(arrangement, card, perch) ?? placed(arrangement, card, perchFor(card));
    if (found) return found;
  }
  throw new Error("An arrangement with a cell for the pot always has a place for it");
}
