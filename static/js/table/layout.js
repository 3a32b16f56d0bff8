// Where the seats go. Every way of seating people round a table is tried, and the one with the largest cards wins, so
// one rule serves two seats on a television and twelve on a phone. No two boxes ever overlap.

/** @typedef {[x: number, y: number]} Point From -1 to 1, with y growing towards the viewer. */
/** @typedef {{points: Point[], middle: Point, liking: number}} Arrangement */

/**
 * @typedef {object} Layout
 * @property {string} shape How a seat's two piles lie.
 * @property {number} score How well it reads and looks.
 * @property {number} margin Felt left free round the edge.
 * @property {number} card A card's width.
 * @property {number} plate A name plate's height.
 * @property {number} width A seat's width.
 * @property {number} height A seat's height.
 * @property {Point[]} seats Centres in pixels, clockwise from the nearest.
 * @property {Point | null} middle The pot's centre, if there is room for it.
 */

const CARD_HEIGHT = 1.4;
const READABLE_CARD = 70;
const POT_WIDTH = 1.1;

// Widths are in cards. `liking` is how much card size a better look is worth.
const SHAPES = [
  { name: "even", width: 2.14, liking: 1 },
  { name: "small", width: 1.72, liking: 0.96 },
  { name: "tucked", width: 1.42, liking: 0.87 },
];

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.min(high, Math.max(low, value));

/** @type {(size: number) => number} */
const even = (size) => 2 * Math.floor(size / 2);

/** @type {(count: number, slots: number) => number[]} `count` neighbouring places in the middle of `slots`. */
const spread = (count, slots) =>
  Array.from({ length: count }, (_, index) => (slots > 1 ? (2 * index - count + 1) / (slots - 1) : 0));

/**
 * Seats at equal angles on an oval, stretched to touch every edge.
 * @param {number} count
 * @param {number} roundness 1 is an ellipse; less is squarer.
 * @returns {Arrangement}
 */
function oval(count, roundness) {
  const bend = (/** @type {number} */ value) => Math.sign(value) * Math.abs(value) ** roundness;
  const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  const xs = angles.map((angle) => bend(-Math.sin(angle)));
  const ys = angles.map((angle) => bend(Math.cos(angle)));
  const [right, top] = [Math.max(...xs), Math.min(...ys)];
  const points = xs.map((x, index) => /** @type {Point} */ ([x / right, (2 * (ys[index] - top)) / (1 - top) - 1]));
  return { points, middle: [0, 0], liking: 1.04 + roundness / 50 };
}

/**
 * Seats along the four edges of a grid.
 * @param {{near: number, far: number, side: number}} counts
 * @param {number} columns
 * @param {number} rows
 * @returns {Arrangement}
 */
function edges({ near, far, side }, columns, rows) {
  const ring = /** @type {Point[]} */ ([
    ...spread(near, columns).map((x) => [-x, 1]),
    ...spread(side, rows).map((y) => [-1, -y]),
    ...spread(far, columns).map((x) => [x, -1]),
    ...spread(side, rows).map((y) => [1, y]),
  ]);
  const first = Math.floor(near / 2);
  const liking = (near % 2 ? 1 : 0.95) - Math.abs(near - far) / 200;
  return { points: [...ring.slice(first), ...ring.slice(0, first)], middle: [0, 0], liking };
}

/** @type {(numbers: number[], liking: number) => Arrangement} Two seats and the middle, each as x and y. */
const duel = ([nearX, nearY, farX, farY, x, y], liking) => ({
  points: [
    [nearX, nearY],
    [farX, farY],
  ],
  middle: [x, y],
  liking,
});

/**
 * @param {number} count
 * @returns {Generator<Arrangement>}
 */
function* arrangements(count) {
  if (count === 2) {
    yield* [duel([0, 1, 0, -1, 0, 0], 1), duel([-1, 1, 1, -1, 0, 0], 0.96), duel([-1, 1, -1, -1, 1, 0], 0.85)];
    return;
  }
  for (const roundness of [1, 0.8, 0.6]) yield oval(count, roundness);
  for (let side = 0; 2 * side <= count - 2; side++) {
    for (let near = 1; near < count - 2 * side; near++) {
      const far = count - 2 * side - near;
      if (Math.abs(near - far) > 2) continue;
      for (const columns of [0, 1, 2].map((spare) => Math.max(near, far) + spare)) {
        for (const rows of [side, side + 1, side + 2]) yield edges({ near, far, side }, columns, rows);
      }
    }
  }
}

/**
 * How far apart each two boxes are, as shares of the room that their centres have, and their mean width in cards.
 * @param {Arrangement} arrangement
 * @param {number} seatWidth
 * @param {boolean} withMiddle
 */
function distances({ points, middle }, seatWidth, withMiddle) {
  const boxes = points.map((point) => ({ point, width: seatWidth }));
  if (withMiddle) boxes.push({ point: middle, width: POT_WIDTH });
  return boxes.flatMap((one, index) =>
    boxes.slice(0, index).map((other) => ({
      x: Math.abs(one.point[0] - other.point[0]) / 2,
      y: Math.abs(one.point[1] - other.point[1]) / 2,
      width: (one.width + other.width) / 2,
    })),
  );
}

/** @type {(card: number) => number} Once a card reads at a glance, more size counts for less. */
const worth = (card) => Math.min(card, Math.sqrt(card * READABLE_CARD));

/** @type {(seatHeight: number) => number} */
const plateFor = (seatHeight) => clamp(21, seatHeight * 0.18, 52);

/** @type {(seatHeight: number) => number} */
const cardFor = (seatHeight) => (seatHeight - plateFor(seatHeight)) / CARD_HEIGHT;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @param {boolean} withMiddle
 * @returns {Layout}
 */
function fit(width, height, count, withMiddle) {
  const least = Math.min(width, height);
  const margin = Math.round(clamp(9, least * 0.07 - 14, 48));
  const gap = clamp(4, least * 0.04 - count, 28);
  const [roomX, roomY] = [width - 2 * margin, height - 2 * margin];

  // Round a full table, full-size backs would drown the faces.
  const shapes = count > 4 ? SHAPES.slice(1) : SHAPES;
  // Cards as large as leave some felt showing, or just small enough for two clear rows.
  const sizes = count > 2 ? [least * 0.32, Math.min(least * 0.32, cardFor((roomY - gap) / 2))] : [least * 0.42];
  const styles = shapes.flatMap((shape) => sizes.map((largest) => ({ shape, largest })));
  const candidates = [...arrangements(count)].flatMap((arrangement) =>
    styles.map(({ shape, largest }) => {
      const pairs = distances(arrangement, shape.width, withMiddle);
      // Two boxes are clear of each other if they are so across, or down.
      const limits = pairs.map(({ x, y, width }) =>
        Math.max((x * roomX - gap) / (width + x * shape.width), cardFor((y * roomY - gap) / (1 + y))),
      );
      const card = Math.max(1, Math.floor(Math.min(largest, roomX / shape.width, cardFor(roomY), ...limits)));
      const plate = Math.floor(plateFor((card * CARD_HEIGHT) / 0.82));
      // Even sizes round a whole centre put every card on whole pixels, which keeps it sharp.
      const [seatWidth, seatHeight] = [card * shape.width, card * CARD_HEIGHT + plate].map(even);
      const abreast = pairs.filter(({ y }) => y * (roomY - seatHeight) < seatHeight + gap - 2);
      const neededX = Math.max(0, ...abreast.map(({ x, width }) => (width * card + gap) / x));
      // One glance must take in every card, so on a long screen big cards far apart lose to smaller ones close by.
      const glance = Math.sqrt(Math.min(1, (0.85 * least) / neededX));
      const score = worth(card) * shape.liking * arrangement.liking * glance;
      return { arrangement, shape, card, plate, seatWidth, seatHeight, neededX, score };
    }),
  );
  const best = candidates.reduce((leader, next) => (next.score > leader.score ? next : leader));
  const { arrangement, shape, card, plate, seatWidth, seatHeight, neededX, score } = best;
  const [freeX, freeY] = [roomX - seatWidth, roomY - seatHeight];
  const spanX = Math.min(freeX, Math.max(neededX * 1.15, freeY * 1.8));
  /** @type {(point: Point) => Point} */
  const place = ([x, y]) => [Math.round((width + x * spanX) / 2), Math.round((height + y * freeY) / 2)];
  return {
    shape: shape.name,
    score,
    margin,
    card,
    plate,
    width: seatWidth,
    height: seatHeight,
    seats: arrangement.points.map(place),
    middle: withMiddle ? place(arrangement.middle) : null,
  };
}

/**
 * The layouts for a table with and without a pot. They are the same one unless an empty middle would cost too much.
 * @param {number} width
 * @param {number} height
 * @param {number} count
 */
export function layouts(width, height, count) {
  const [withPot, without] = [fit(width, height, count, true), fit(width, height, count, false)];
  return { withPot, withoutPot: withPot.score >= 0.96 * without.score ? withPot : without };
}
