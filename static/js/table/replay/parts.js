// Small pieces that several parts of the viewer draw.

import { element } from "../../lib/dom.js";
import { mascot } from "../../lib/mascot.js";

/** @import { Player } from "../types.js" */

/** @type {(players: Player[], seat: number) => HTMLElement} */
export const who = (players, seat) =>
  element("span", "replay-who", mascot(seat, players[seat]), element("bdi", "", players[seat].name));

/**
 * Put an element on a scale, whose start is 0 and whose end is 1.
 * @param {HTMLElement} target
 * @param {number} from
 * @param {number} to
 */
export function placed(target, from, to = from) {
  target.style.setProperty("--from", String(from));
  target.style.setProperty("--to", String(to));
  return target;
}

/**
 * Round values between two ends, for an axis.
 * @param {number} low
 * @param {number} high
 * @param {number[]} steps Smallest first. Beyond the last they double.
 */
export function ticks(low, high, steps) {
  const least = (high - low) / 5;
  const last = steps[steps.length - 1];
  const step = steps.find((each) => each >= least) ?? last * 2 ** Math.ceil(Math.log2(least / last));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}
