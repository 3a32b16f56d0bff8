// The whole game in one picture, for a child who cannot read: two cards that pair, and a hand that slaps them.

import { icon } from "../icons.js";
import { element, unspoken } from "../table/dom.js";

/** @import { Game, Look } from "../games.js" */

/** @type {(game: Game, look: Look) => HTMLElement} */
export function lesson(game, look) {
  const cards = game.examplePair(look).map((card) => game.cardFace(card, look));
  return unspoken(element("div", "lesson", ...cards, icon("right"), element("i", "lesson-hand", icon("hand"))));
}
