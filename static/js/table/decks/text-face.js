// A card with anybody's text on it, as large as will fit.

import { blankCard } from "../../lib/cards.js";
import { svgElement } from "../../lib/dom.js";
import { best, spread } from "../measures.js";
import { asDrawn, directionOf, piecesOf } from "./words.js";

// On the card of 100 × 140. Its top and bottom stay free for the signs that are laid over a pair.
const [WIDTH, HEIGHT, LARGEST] = [86, 104, 92];
const LINE = 1.2;
const READS_AT_A_GLANCE = 24;
const SHARES = [1, 0.75, 0.6, 0.5, 0.42, 0.35, 0.28, 0.22];

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).getPropertyValue("--font")}`;

/** @type {(line: string) => number} In ems. */
const widthOf = (line) => ruler.measureText(asDrawn(line)).width / 100;

/** @type {(pieces: string[], width: number) => {lines: string[], size: number, score: number}} */
function setting(pieces, width) {
  const lines = [""];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (lines[last] && widthOf(lines[last] + piece) > width) lines.push(piece);
    else lines[last] += piece;
  }
  const size = Math.min(LARGEST, WIDTH / Math.max(...lines.map(widthOf)), HEIGHT / (1 + (lines.length - 1) * LINE));
  // "7 × 8" reads better on one line than larger on two.
  return { lines, size, score: Math.min(size, READS_AT_A_GLANCE) * 0.88 ** lines.length };
}

/** @param {string} text */
export function textFace(text, lang = "") {
  const [pieces, whole] = [piecesOf(text, lang), widthOf(text)];
  const { lines, size } = best(SHARES.map((share) => setting(pieces, whole * share + 0.01)));
  const card = blankCard();
  if (lang) card.setAttribute("lang", lang);
  const direction = directionOf(text, lang);
  for (const [index, place] of spread(lines.length).entries()) {
    const attributes = { x: 50, y: 70 + (place * LINE + 0.35) * size, "font-size": size, direction };
    card.append(svgElement("text", attributes, asDrawn(lines[index])));
  }
  return card;
}
