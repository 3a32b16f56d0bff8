// How cards come to a hand.

import { cardBack } from "../../lib/cards.js";
import { FLIGHT_MS, within } from "../motion.js";

/** @import { Table } from "../table.js" */
/** @import { HandSeat } from "./seat.js" */

const DEALT_CARDS = 24;

/** @type {(table: Table<HandSeat>, winner: HandSeat, cards: number, lingerMs: number) => void} */
export function cheer({ motion }, winner, cards, lingerMs) {
  const pile = motion.boxOf(winner.down.element);
  winner.react("triumph");
  motion.burst(`+${cards}`, within(pile, Math.max(36, pile.width * 1.9)), lingerMs + FLIGHT_MS * 1.5);
}

/** @type {(table: Table<HandSeat>, takers: HandSeat[], first: number, card: Element) => void} Each is as large as `card`. */
export function deal({ middle, motion }, takers, first, card) {
  const piles = takers.map((seat) => motion.boxOf(seat.down.element));
  const { width, height } = motion.boxOf(card);
  const from = within(motion.boxOf(middle), width, height);
  for (let dealt = DEALT_CARDS - 1; dealt >= 0; dealt--) {
    motion.fly(cardBack(), from, piles[(first + dealt) % takers.length], dealt * 22);
  }
  for (const { down } of takers) motion.run(down.element, { opacity: [0, 0, 1] }, { duration: FLIGHT_MS * 1.6 });
}
