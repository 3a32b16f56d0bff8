// Each seat has an animal, so that a child who cannot read knows whose cards, corner and prize are whose.

const HEAD = "M4 19a12 11 0 1 0 24 0 12 11 0 1 0-24 0z";
const FACE = "M11.5 17.5v1M20.5 17.5v1M12.5 23q3.5 3 7 0";
const ROBOT = "M9 9h14q5 0 5 5v10q0 5-5 5H9q-5 0-5-5V14q0-5 5-5z";
const ROBOT_FACE = "M11.5 16v2.5M20.5 16v2.5M12 23.5h8";
const AERIAL = "M14 10V6.5a3.2 3.2 0 1 1 4 0V10zM5 15H.5v8H5m22-8h4.5v8H27";

// Cat, bear, rabbit, chick, mouse and calf. Twelve seats use each twice, in different colours.
const EARS = [
  "M4.5 17Q3 9 5.5 4.5 12 5 16 10zM27.5 17Q29 9 26.5 4.5 20 5 16 10z",
  "M3.5 9a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0zM19.5 9a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0z",
  "M9 12C2-2 16-3 14.5 10zM23 12C30-2 16-3 17.5 10z",
  "M12 10C6 4 12 2 14 6c-1-7 6-6 4 0 3-4 8-1 2 4z",
  "M1 8.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0zM18 8.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0z",
  "M7 14Q0 11 4 3q1 6 8 6zM25 14q7-3 3-11-1 6-8 6z",
];

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {number} seat
 * @param {{bot: boolean, animal?: string}} player
 */
export function mascot(seat, { bot }) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", `mascot seat-${seat}`);
  svg.setAttribute("viewBox", "0 0 32 32");
  svg.setAttribute("aria-hidden", "true");
  for (const outline of bot ? [AERIAL, ROBOT, ROBOT_FACE] : [EARS[seat % EARS.length], HEAD, FACE]) {
    svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  }
  return svg;
}
