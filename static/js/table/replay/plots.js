// Two ways to draw scores over time. Each gets the scores at every `x` where they change.

import { element, svgElement } from "../../lib/dom.js";
import { placed, ticks } from "./parts.js";

/** @typedef {(columns: [number, number[]][], owners: string[]) => Element[]} Plot `owners` are classes. */

export const WIDTH = 1000;
const STAR_STEPS = [1, 2, 5, 10, 20, 50];
// Of the height: how far equal scores are spread, so that no line hides another.
const SPREAD = 0.014;

/** @type {(counts: number[]) => number} */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @type {(kind: string, height: number, paths: SVGElement[]) => SVGElement} */
const canvas = (kind, height, paths) =>
  svgElement("svg", { class: kind, viewBox: `0 0 ${WIDTH} ${height}`, preserveAspectRatio: "none" }, ...paths);

/** @type {Plot} Shares of a whole. Each band reaches to the foot, and the later ones are painted over it. */
export function bands(columns, owners) {
  const whole = sum(columns[0][1]);
  const paths = owners.map((owner, index) => {
    const steps = columns.map(([x, held], column) => `H${column ? x : -5}V${sum(held.slice(0, index))}`);
    return svgElement("path", { class: owner, d: `M-5 ${whole}${steps.join("")}H${WIDTH + 5}V${whole}z` });
  });
  return [canvas("chart-bands", whole, paths)];
}

/** @type {Plot} Scores that each climb on their own. */
export function lines(columns, owners) {
  const most = Math.max(1, ...columns.map(([, scores]) => Math.max(...scores)));
  const spread = Math.min(SPREAD, 0.5 / most / owners.length);
  const yOf = (/** @type {number} */ score) => 0.93 - (0.86 * score) / most;
  const paths = owners.map((owner, index) => {
    const aside = (index - (owners.length - 1) / 2) * spread;
    const steps = columns.map(([x, scores]) => `H${x}V${yOf(scores[index]) + aside}`);
    const d = `M0 ${yOf(0) + aside}${steps.join("")}H${WIDTH}`;
    return svgElement("path", { class: owner, d });
  });
  const levels = ticks(0, most, STAR_STEPS).filter(Boolean);
  const rules = levels.map((score) => placed(element("span", "chart-rule", String(score)), yOf(score)));
  return [...rules, canvas("chart-lines", 1, paths)];
}
