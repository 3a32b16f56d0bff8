// Cards as SVG elements. They are drawn from code, so showing one fetches nothing and waits for nothing.

import { BACK, classicFace } from "./art/classic.js";
import { pictureFace } from "./art/pictures.js";
import { svgElement, unspoken } from "./dom.js";
import { pgettext } from "./i18n.js";
import { recall, remember } from "./remembered.js";

/** @typedef {"classic" | "pictures"} Deck */

const PAPER = `<rect class="card-paper" x=".5" y=".5" width="99" height="139" rx="8.5"/>`;

/** @type {Record<Deck, Record<string, string>>} */
const NAMES = {
  classic: {
    A: pgettext("card", "Ace"),
    T: "10",
    J: pgettext("card", "Jack"),
    Q: pgettext("card", "Queen"),
    K: pgettext("card", "King"),
  },
  pictures: {
    A: pgettext("card", "Star"),
    2: pgettext("card", "Fish"),
    3: pgettext("card", "Apple"),
    4: pgettext("card", "Tree"),
    5: pgettext("card", "Butterfly"),
    6: pgettext("card", "Cat"),
    7: pgettext("card", "Car"),
    8: pgettext("card", "Moon"),
    9: pgettext("card", "Rocket"),
    T: pgettext("card", "Umbrella"),
    J: pgettext("card", "Snail"),
    Q: pgettext("card", "Flower"),
    K: pgettext("card", "Boat"),
  },
};

/** Each drawing is parsed once, and cloned from then on. @type {Map<string, SVGSVGElement>} */
const parsed = new Map();

/** @param {string} drawing */
function draw(drawing) {
  let card = parsed.get(drawing);
  if (!card) {
    card = unspoken(svgElement("svg", { class: "card", viewBox: "0 0 100 140", translate: "no" }));
    card.innerHTML = PAPER + drawing;
    parsed.set(drawing, card);
  }
  return /** @type {SVGSVGElement} */ (card.cloneNode(true));
}

/**
 * Screen readers skip the drawing; `cardName` has the words for them.
 * @param {string} card rank and suit, such as "7H"
 * @param {Deck} deck
 */
export function cardFace(card, deck) {
  const [rank, suit] = card;
  const face = draw(deck === "pictures" ? pictureFace(rank) : classicFace(rank, suit));
  face.dataset.card = card;
  return face;
}

export const blankCard = () => draw("");

export const cardBack = () => draw(BACK);

/**
 * One word. It leaves the suit out, which never matters and takes time to say.
 * @param {string} card
 * @param {Deck} deck
 */
export function cardName(card, deck) {
  return NAMES[deck][card[0]] ?? card[0];
}

/** @type {(name: string | null | undefined, fallback?: Deck) => Deck} */
export const deckOf = (name, fallback = "classic") => (name === "classic" || name === "pictures" ? name : fallback);

/** @type {(fallback: Deck) => Deck} The fallback is for a player who has never chosen. */
export const chosenDeck = (fallback) => deckOf(recall("deck"), fallback);

/** @param {Deck} deck */
export function chooseDeck(deck) {
  remember("deck", deck);
}
