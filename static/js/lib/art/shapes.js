// What the animals and the robots are drawn with, on a 100 × 100 square. Shapes have an outline, patches have none.

export const INK = "#22203a";

/** @type {(d: string, fill: string) => string} */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @type {(d: string, fill: string) => string} */
export const patch = (d, fill) => `<path d="${d}" fill="${fill}" stroke="none"/>`;

/** @type {(d: string, width?: number, colour?: string) => string} */
export const line = (d, width = 2.6, colour = INK) => `<path d="${d}" stroke="${colour}" stroke-width="${width}"/>`;

/** The outline of an ellipse. @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0 ${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** A thick line with an outline. @type {(d: string, width: number, colour: string) => string} */
export const limb = (d, width, colour) => line(d, width + 6, INK) + line(d, width, colour);

/** The left half, and its mirror image. @type {(...left: string[]) => string} */
export const both = (...left) => `${left.join("")}<g transform="matrix(-1 0 0 1 100 0)">${left.join("")}</g>`;
