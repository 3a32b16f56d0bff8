// The whole game in one picture, for a child who cannot read: two cards that pair, and a hand that slaps them.

import { fill, gettext } from "../i18n.js";
import { icon } from "../icons.js";
import { element, unspoken } from "../table/dom.js";

/** @import { Game, Look } from "../games.js" */

/** @type {(game: Game, look: Look) => HTMLElement} */
export function lesson(game, look) {
  const cards = game.examplePair(look).map((card) => game.cardFace(card, look));
  return unspoken(element("div", "lesson", ...cards, icon("right"), element("i", "lesson-hand", icon("hand"))));
}

/** @type {(game: Game, look: Look) => string} */
export function lessonInWords(game, look) {
  const sum = look.matchDeck?.sum;
  if (sum !== undefined) return fill(gettext("Two that make %(sum)s? Snap!"), { sum });
  const names = new Set(game.examplePair(look).map((card) => game.cardName(card, look)));
  return names.size > 1 ? gettext("Two that go together? Snap!") : gettext("Two the same? Snap!");
}
