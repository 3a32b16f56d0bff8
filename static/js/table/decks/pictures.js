// Uploaded pictures. They come inside the page, so showing one fetches nothing.

import { blankCard } from "../../lib/cards.js";
import { findAll, svgElement } from "../../lib/dom.js";

// On the card of 100 × 140.
const [WIDTH, HEIGHT] = [90, 128];

/** Held here, so that the browser keeps them at hand. @type {Map<string, HTMLImageElement>} */
const images = new Map();

/**
 * Never fails: the face of a picture that does not load shows its text.
 * @type {(key: string, source: string) => Promise<void>}
 */
export async function loadPicture(key, source) {
  const image = Object.assign(new Image(), { src: source });
  images.set(key, image);
  // A browser refuses to decode ahead when its memory is short, and draws the picture all the same.
  await image.decode().catch(() => {});
  if (!image.naturalWidth) images.delete(key);
}

const inThePage = findAll("[data-pictures]").flatMap((script) => Object.entries(JSON.parse(script.textContent ?? "")));
const loading = inThePage.map(([key, source]) => loadPicture(key, source));

/** @param {() => void} action Runs at once on a page that has no pictures. */
export function withPictures(action) {
  if (loading.length) Promise.all(loading).then(action);
  else action();
}

/** @type {(key: string | undefined) => boolean} */
export const hasPicture = (key) => images.has(key ?? "");

/** The whole picture: a crop could take off what it is about. @param {string} key */
export function pictureFace(key) {
  const { src, naturalWidth, naturalHeight } = /** @type {HTMLImageElement} */ (images.get(key));
  // Its shape is unknown in a page's first moment, and then only the corners come out square.
  const shape = naturalWidth / naturalHeight || WIDTH / HEIGHT;
  const [width, height] = [Math.min(WIDTH, HEIGHT * shape), Math.min(HEIGHT, WIDTH / shape)];
  const box = { x: 50 - width / 2, y: 70 - height / 2, width, height };
  const corners = svgElement("rect", {
    ...box,
    x: box.x - 1,
    y: box.y - 1,
    width: width + 2,
    height: height + 2,
    rx: 5,
  });
  corners.classList.add("card-mount");
  const card = blankCard();
  card.append(svgElement("image", { ...box, href: src, decoding: "sync" }), corners);
  return card;
}
