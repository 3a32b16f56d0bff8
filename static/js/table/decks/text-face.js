// A card with anybody's text on it, as large as will fit.

import { blankCard } from "../../lib/cards.js";
import { svgElement } from "../../lib/dom.js";
import { best, spread } from "../measures.js";

// On the card of 100 × 140.
const [WIDTH, HEIGHT, LARGEST] = [84, 120, 92];
const LINE = 1.2;
/** A word stays whole unless breaking it makes its letters this much larger. */
const WORTH_BREAKING = 1.7;
const READS_AT_A_GLANCE = 24;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).getPropertyValue("--font")}`;

/** @type {(text: string) => number} In ems. */
const widthOf = (text) => ruler.measureText(text.trim()).width / 100;

/** @type {(pieces: string[], width: number) => string[]} */
function wrap(pieces, width) {
  const lines = [""];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (lines[last] && widthOf(lines[last] + piece) > width) lines.push(piece);
    else lines[last] += piece;
  }
  return lines;
}

/** @type {(pieces: string[], liking: number) => {lines: string[], size: number, score: number}[]} */
function settings(pieces, liking) {
  const whole = widthOf(pieces.join(""));
  return [1, 0.75, 0.6, 0.5, 0.4, 0.3, 0.22].map((share) => {
    const lines = wrap(pieces, whole * share);
    const size = Math.min(LARGEST, WIDTH / Math.max(...lines.map(widthOf)), HEIGHT / (lines.length * LINE));
    // "7 × 8" reads better on one line than larger on two.
    return { lines, size, score: Math.min(size, READS_AT_A_GLANCE) * liking * 0.9 ** lines.length };
  });
}

/** @param {string} text */
export function textFace(text) {
  const words = text.match(/\S+\s*/g) ?? [];
  // A letter with its accents, or an emoji with all its parts.
  const letters = text.match(/\p{RI}{2}|\P{M}(?:\p{M}|\p{EMod}|\u200d.)*/gu) ?? [];
  const { lines, size } = best([...settings(words, WORTH_BREAKING), ...settings(letters, 1)]);
  const card = blankCard();
  for (const [index, place] of spread(lines.length).entries()) {
    const attributes = { x: 50, y: 70 + (place * LINE + 0.35) * size, "font-size": size };
    card.append(svgElement("text", attributes, lines[index].trim()));
  }
  return card;
}
