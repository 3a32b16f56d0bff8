// Small pieces that several parts of the viewer draw.

import { element } from "../table/dom.js";
import { mascot } from "../table/mascot.js";

/** @import { Player } from "../table/types.js" */

/** @type {(ms: number) => string} "2:07" */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(players: Player[], seat: number) => HTMLElement} */
export const who = (players, seat) =>
  element("span", "replay-who", mascot(seat, players[seat]), element("bdi", "", players[seat].name));

/** @type {(tag: string, attributes: Record<string, string>, ...children: Node[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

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
