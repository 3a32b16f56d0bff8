// What a pair says, such as "3 + 7 = 10", for somebody who missed it or slapped two cards that are no pair.

import { element } from "../../lib/dom.js";
import { faceLanguage, faceOf, isDrawn, nameElement } from "../../table/decks/faces.js";
import { withSoftHyphens } from "../../table/decks/words.js";

/** @import { Frame, MatchDeck } from "../../table/types.js" */

/** @type {(card: string, deck: MatchDeck) => Element} */
const term = (card, deck) =>
  isDrawn(card, deck)
    ? faceOf(card, deck)
    : nameElement(card, deck, withSoftHyphens(deck.cards[card].text, faceLanguage(card, deck)));

/** @type {(pair: string[], deck: MatchDeck) => HTMLElement | null} Two fish, or two sevens, are no fact to learn. */
export function fact(pair, deck) {
  const [one, other] = pair.map((card) => deck.cards[card]);
  const [first, second] = pair.map((card) => term(card, deck));
  const sum = Number(one.text) + Number(other.text);
  if (deck.sum !== undefined && Number.isFinite(sum)) return element("span", "fact", first, " + ", second, ` = ${sum}`);
  if (one.text === other.text && one.picture === other.picture) return null;
  return element("span", "fact", first, " = ", second);
}

/** @type {(frame: Frame, seats: number[], deck: MatchDeck) => HTMLElement | null} */
export function truthFor({ event, race, mistake, state }, seats, deck) {
  const playing = seats.filter((seat) => !state.left.includes(seat));
  if (race?.cards && playing.some((seat) => !race.calls.some((call) => call.seat === seat)))
    return fact(race.cards, deck);
  if (event.type !== "called" || !playing.includes(event.seat) || mistake?.cards?.length !== 2) return null;
  if (deck.sum !== undefined) return fact(mistake.cards, deck);
  // Of "54" and "7 × 8", it is the product that was not known.
  const asked = mistake.cards.find((card) => !/^\d+$/.test(deck.cards[card].text)) ?? mistake.cards[0];
  const { group } = deck.cards[asked];
  const answer = Object.keys(deck.cards).find((card) => card !== asked && deck.cards[card].group === group);
  return answer ? fact([asked, answer], deck) : null;
}
