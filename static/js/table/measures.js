// What the layouts of the games share.

/** @typedef {{x: number, y: number, width: number, height: number}} Box In whole pixels, from the top left. */

export const CARD_HEIGHT = 1.4;

/** @type {(low: number, value: number, high: number) => number} */
export const clamp = (low, value, high) => Math.min(high, Math.max(low, value));

/** @type {(width: number, height: number) => number} Felt left free round the edge. */
export const marginFor = (width, height) => Math.round(clamp(10, Math.min(width, height) * 0.07 - 14, 56));

/** @type {(count: number) => number[]} Places one apart, centred on 0. */
export const spread = (count) => Array.from({ length: count }, (_, index) => index - (count - 1) / 2);

/** @type {<Candidate extends {score: number}>(candidates: Candidate[]) => Candidate} */
export const best = (candidates) => candidates.reduce((leader, next) => (next.score > leader.score ? next : leader));
