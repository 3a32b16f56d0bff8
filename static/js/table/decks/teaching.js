// The drawings of the decks that teach, on the card of 100 × 140. Their names say what is seen, never what it comes to.

import { INK, line, oval, patch } from "../../lib/art/shapes.js";
import { blankCard } from "../../lib/cards.js";
import { decimal, fill, gettext } from "../../lib/i18n.js";
import { textFace } from "./text-face.js";

const [RED, BLUE, PALE] = ["#d5202f", "#2563d4", "#b9cdf0"];

/** @type {(drawing: string, card?: SVGSVGElement) => SVGSVGElement} */
function drawn(drawing, card = blankCard()) {
  card.insertAdjacentHTML("beforeend", `<g fill="none">${drawing}</g>`);
  return card;
}

/** @type {(count: number, draw: (index: number) => string) => string} */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");
/** @type {(turns: number, far: number) => number[]} Clockwise from the top. */
const at = (turns, far) => [50 + far * Math.sin(turns * 2 * Math.PI), 70 - far * Math.cos(turns * 2 * Math.PI)];
/** @type {(text: number, place: number[], size: number) => string} */
const number = (text, [x, y], size) => `<text x="${x}" y="${y + size * 0.35}" font-size="${size}">${text}</text>`;
/** @type {(value: string) => number[]} */
const numbers = (value) => value.split(/\D/).map(Number);

/** A numeral that would read as another upside down stands on a line. @param {string} text */
export const plainFace = (text, lang = "") =>
  /^(?=.*[69])[689]{1,3}$/.test(text) ? drawn(line("M28 117h44", 6), textFace(text)) : textFace(text, lang);

/** As on a die, whose places are 0 to 8. From seven on, in a frame of ten. @param {number} count */
function dots(count) {
  const die = ["4", "26", "246", "0268", "02468", "023568"][count - 1];
  if (die) return times(count, (n) => patch(oval(23 + (+die[n] % 3) * 27, 40 + ~~(+die[n] / 3) * 30, 12.5), RED));
  const frame = line(`M18 7h64v126H18zM50 7v126${times(4, (row) => `M18 ${32.2 + row * 25.2}h64`)}`, 1.6, PALE);
  return frame + times(count, (n) => patch(oval(n < 5 ? 34 : 66, 19.6 + (n % 5) * 25.2, 10), RED));
}

/** @type {(value: number[]) => string} */
const clock = ([hour, minute]) =>
  `<path d="${oval(50, 70, 46)}" fill="#fff" stroke="${BLUE}" stroke-width="3"/>` +
  times(12, (n) => number(n + 1, at((n + 1) / 12, 36.5), 12.5)) +
  line(`M50 70 ${at(minute / 60, 29)}`, 3) +
  line(`M50 70 ${at((hour + minute / 60) / 12, 18)}`, 5.5, RED) +
  patch(oval(50, 70, 3.6), INK);

/** @type {(value: number[]) => string} */
const pie = ([shaded, parts]) =>
  times(parts, (n) => {
    const slice = `M50 70 ${at(n / parts, 42)}A42 42 0 0 1 ${at((n + 1) / parts, 42)}z`;
    return `<path d="${slice}" fill="${n < shaded ? "#4b90f5" : "#fff"}" stroke="${INK}" stroke-width="2.4"/>`;
  });

// Pen strokes from A to z, between writing lines at 0, 4 and 8. A typeface would draw I and l alike.
const [O, BOWL, P] = [oval(0, 4, 3.2, 4), oval(0, 6, 2), "M-2 8V0h2.4a2 2 0 0 1 0 4.2H-2"];
const STROKES = `M-3 8 0 0l3 8M-2 5.5h4|M-2 4h2a2 2 0 0 0 0-4h-2v8h2.5a2 2 0 0 0 0-4H0|M2.8 1a3.5 4 0 1 0 0 6|\
M-2.5 0v8h1.5a4 4 0 0 0 0-8z|M2 0h-4v8h4M-2 4h3.5|M2 0h-4v8M-2 4h3.5|M2.6 1a3.4 4 0 1 0 1 3.5H1|M-2.5 0v8m5-8v8m0-4h-5|\
M0 0v8M-2 0h4M-2 8h4|M1.5 0v6a2 2 0 0 1-4 0|M-2 0v8M2.5 0-2 5m1.3-1.4L2.7 8|M-2 0v8h4.4|M-3.3 8V0L0 6l3.3-6v8|\
M-2.6 8V0l5.2 8V0|${O}|${P}|${O}M1 6l2.4 2.6|${P}m2.2 0L2.6 8|M2.2 1C0-1.6-5.3 1.8 0 4s0 5.6-2.3 3|M-3 0h6M0 0v8|\
M-2.6 0v5.4a2 2 0 0 0 5.2 0V0|M-3 0 0 8l3-8|M-4 0l2 8 2-7 2 7 2-8|M-2.7 0l5.4 8m0-8-5.4 8|M-2.8 0 0 4.4 2.8 0M0 4.4V8|\
M-2.5 0h5l-5 8h5|${BOWL}M2 4v4|${BOWL}M-2 0v8|M1.6 4.6a2 2 0 1 0 0 2.8|${BOWL}M2 0v7q0 1 1 1|M-2 6h4a2 2 0 1 0-.6 1.4|\
M2 .3Q-.5-.8-.5 2v6M-2 4h3.5|${BOWL}M2 4v5.4a2 2 0 0 1-3.7 1|M-2 0v8m0-2a2 2 0 0 1 4 0v2|M0 4v4M0 2v.1|\
M.5 4v6q0 2-2 1.2M.5 2v.1|M-1.5 0v8M2 4l-3.5 2.5m1.2-.8L2 8|M-.5 0v6.5q0 2 2 1.3|\
M-3 4v4m0-2.5a1 1 0 0 1 3 0V8m0-2.5a1 1 0 0 1 3 0V8|M-2 4v4m0-2a2 2 0 0 1 4 0v2|${BOWL}|${BOWL}M-2 4v7.4|\
${BOWL}M2 4v7.4l1.3-1.3|M-1 4v4m0-2q.5-2.6 3-1.8|M1.4 4.5C0 3.2-3.4 5 0 6s0 2.8-1.5 1.5|M-.5 1.5v5q0 2 2 1.3M-2 4h3.5|\
M-2 4v2a2 2 0 0 0 4 0m0-2v4|M-2 4 0 8l2-4|M-3 4l1.5 4L0 4.4 1.5 8 3 4|M-1.8 4l3.6 4m0-4-3.6 4|M-2 4 0 8m2-4-3.6 7.3|\
M-1.8 4h3.6l-3.6 4h3.6`.split("|");

/** @param {string} name */
function letter(name) {
  const strokes = STROKES[Number.parseInt(name, 36) - 10 + (name < "a" ? 0 : 26)];
  const lines = line("M7 18h86M7 56h86", 1.2, PALE) + line("M7 94h86", 2, "#f0a5a0");
  return `${lines}<g transform="matrix(9.5 0 0 9.5 50 18)">${line(strokes, 0.9)}</g>`;
}

/** @type {{kind: string, values: RegExp, face: (value: string) => SVGSVGElement, name: (value: string) => string}[]} */
export const TEACHING = [
  {
    kind: "dots",
    values: /^([1-9]|10)$/,
    face: (count) => drawn(dots(+count)),
    name(count) {
      const some = +"0122435555"[+count - 1];
      return some ? fill(gettext("Dots: %(some)s and %(more)s"), { some, more: +count - some }) : gettext("A dot");
    },
  },
  {
    kind: "clock",
    values: /^([1-9]|1[0-2]):[0-5][05]$/,
    face: (time) => drawn(clock(numbers(time))),
    name(time) {
      const [short, minute] = numbers(time);
      const hands = minute
        ? gettext("Short hand past %(short)s, long hand on %(long)s")
        : gettext("Short hand on %(short)s, long hand on %(long)s");
      return fill(hands, { short, long: minute / 5 || 12 });
    },
  },
  {
    kind: "fraction",
    values: /^\d\d?\/\d\d?$/,
    face(value) {
      const [top, bottom] = numbers(value);
      return drawn(number(top, [50, 38], 58) + line("M20 70h60", 5) + number(bottom, [50, 102], 58));
    },
    name: (value) => value,
  },
  {
    kind: "shape",
    values: /^\d\/([2-9]|1[0-2])$/,
    face: (value) => drawn(pie(numbers(value))),
    name(value) {
      const [shaded, parts] = numbers(value);
      return fill(gettext("A circle in %(parts)s parts, %(shaded)s shaded"), { shaded, parts });
    },
  },
  {
    kind: "decimal",
    values: /^\d\.\d{0,2}[1-9]$/,
    face: (value) => textFace(decimal(+value)),
    name: (value) => decimal(+value),
  },
  {
    kind: "letter",
    values: /^[A-Za-z]$/,
    face: (name) => drawn(letter(name)),
    name: (name) => fill(name < "a" ? gettext("Capital %(name)s") : gettext("Small %(name)s"), { name }),
  },
];
