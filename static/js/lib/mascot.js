// Everybody has a face, so that a child who cannot read knows whose cards, corner and prize are whose.
// A drawing holds all four moods, and css/common/mascots.css shows the one that `data-mood` names.

import { ANIMALS } from "./art/animals.js";
import { figure } from "./art/figures.js";
import { ROBOTS } from "./art/robots.js";
import { calm, svgElement, unspoken } from "./dom.js";

const BLINK_EVERY_MS = 1500;

/** Each drawing is parsed once, and cloned from then on. @type {Map<string, SVGSVGElement>} */
const parsed = new Map();

/** @type {(name: string, bot: boolean) => SVGSVGElement} */
function parse(name, bot) {
  const svg = unspoken(svgElement("svg", { viewBox: "0 0 100 100", "data-face": name }));
  svg.innerHTML = figure(name, bot);
  return svg;
}

/**
 * Screen readers skip it, so put a name beside it. Set its `dataset.mood` to "cheer", "wince" or "doze".
 * @param {number} seat
 * @param {{bot: boolean, animal?: string, ghost?: boolean}} player With `bot` and a person's animal, a bot plays for that person.
 */
export function mascot(seat, { bot: isBot, animal = "", ghost }) {
  // A person's ghost is their own animal, seen through.
  const bot = isBot && !(ghost && !(animal in ROBOTS));
  const usual = Object.keys(bot ? ROBOTS : ANIMALS);
  const name = [...usual, ...Object.keys(ANIMALS)].includes(animal) ? animal : usual[seat % usual.length];
  const original = parsed.get(`${name} ${bot}`) ?? parse(name, bot);
  parsed.set(`${name} ${bot}`, original);
  const svg = /** @type {SVGSVGElement} */ (original.cloneNode(true));
  svg.setAttribute("class", `mascot seat-${seat}${ghost ? " ghost" : ""}`);
  return svg;
}

/** @type {(svg: SVGSVGElement) => SVGSVGElement} Half the size, for a page that makes many. */
export function withOneMood(svg) {
  for (const mood of svg.querySelectorAll(".if-cheer, .if-wince, .if-doze")) mood.remove();
  return svg;
}

// One at a time, from a timer: an endless CSS animation in an SVG would keep the page working on every frame.
setInterval(() => {
  if (document.hidden || calm.matches) return;
  const all = document.querySelectorAll(".mascot .eyes");
  all[Math.floor(Math.random() * Math.max(all.length, 3))]?.animate({ transform: ["none", "scaleY(.1)", "none"] }, 180);
}, BLINK_EVERY_MS);
