// The faces of a match's deck. It may come from a stranger's log, so a drawing is made only of a value that its kind
// knows, and anything else shows its text.

import { cardFace, cardName } from "../../lib/cards.js";
import { element } from "../../lib/dom.js";
import { hasPicture, pictureFace } from "./pictures.js";
import { plainFace, TEACHING } from "./teaching.js";
import { directionOf } from "./words.js";

/** @import { MatchDeck } from "../types.js" */

/**
 * What can stand before the colon in a card's `draw`, such as "card:7H".
 * @type {typeof TEACHING}
 */
const DRAWINGS = [
  {
    kind: "card",
    values: /^[A2-9TJQK][CDHS]$/,
    face: (card) => cardFace(card, "classic"),
    name: (card) => cardName(card, "classic"),
  },
  {
    kind: "picture",
    values: /^[A2-9TJQK]$/,
    face: (rank) => cardFace(rank, "pictures"),
    name: (rank) => cardName(rank, "pictures"),
  },
  ...TEACHING,
];

/** @type {(card: string, deck: MatchDeck | null | undefined) => {face: () => SVGSVGElement, name: string}} */
function lookUp(card, deck) {
  const { draw, text = "?", picture = "" } = deck?.cards[card] ?? {};
  if (hasPicture(picture)) return { face: () => pictureFace(picture), name: text };
  const [, kind, value] = String(draw).match(/^(\w+):(.*)$/) ?? [];
  const drawing = DRAWINGS.find((each) => each.kind === kind && each.values.test(value));
  if (drawing) return { face: () => drawing.face(value), name: drawing.name(value) };
  return { face: () => plainFace(text, faceLanguage(card, deck)), name: text };
}

/** @type {(card: string, deck: MatchDeck | null | undefined) => SVGSVGElement} */
export function faceOf(card, deck) {
  const face = lookUp(card, deck).face();
  face.dataset.card = card;
  return face;
}

/** @type {(card: string, deck: MatchDeck | null | undefined) => string} In the viewer's language, if it is a drawing. */
export const faceName = (card, deck) => lookUp(card, deck).name;

/** @type {(card: string, deck: MatchDeck | null | undefined) => string} That of a word to be learned, or "". */
export function faceLanguage(card, deck) {
  const { lang, draw } = deck?.cards[card] ?? {};
  return lang || (draw?.match(/^word:([a-z]{2})$/)?.[1] ?? "");
}

/** @type {(card: string, deck: MatchDeck | null | undefined) => boolean} Whether its text is only a name for it. */
export function isDrawn(card, deck) {
  const { draw, picture } = deck?.cards[card] ?? {};
  return hasPicture(picture) || /^(card|picture|dots|clock|shape|letter):/.test(draw ?? "");
}

/** @type {(card: string, deck: MatchDeck | null | undefined, text?: string) => HTMLElement} Its name, in its language. */
export function nameElement(card, deck, text = faceName(card, deck)) {
  const lang = faceLanguage(card, deck);
  return Object.assign(element("bdi", "", text), lang && { lang, dir: directionOf(text, lang) });
}

/** @type {(deck: MatchDeck | null | undefined) => string[]} */
export function examplePair(deck) {
  const cards = Object.entries(deck?.cards ?? {});
  // Not the first group: among the pictures that is the star, which also counts the score.
  const shown = [...new Set(cards.map(([, { group }]) => group))][1];
  const alike = cards.filter(([, { group }]) => group === shown);
  return alike.slice(0, 2).map(([card]) => card);
}
