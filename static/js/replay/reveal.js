// The face-down cards, for whoever asks to see them.

import { cardFace, cardName } from "../cards.js";
import { element, show } from "../table/dom.js";
import { who } from "./parts.js";

/** @import { PilesTable } from "../piles/table.js" */
/** @import { Reel } from "./reel.js" */

export class Reveal {
  #reel;
  #table;
  #piles;

  /**
   * @param {HTMLElement} list
   * @param {Reel} reel
   * @param {PilesTable} table
   */
  constructor(list, reel, table) {
    this.#reel = reel;
    this.#table = table;
    this.#piles = reel.players.map(() => element("div", ""));
    list.append(...this.#piles.map((pile, seat) => element("li", "", who(reel.players, seat), pile)));
  }

  /**
   * Call this after the table has drawn the frame, which turns every pile face down again.
   * @param {number} seq
   */
  draw(seq) {
    const { deck, seats } = this.#table;
    for (const [seat, pile] of this.#piles.entries()) {
      const cards = this.#reel.faceDown(seq, seat);
      seats[seat].down.draw(cards.length, cards[0] ?? null, deck, false);
      show(pile, `${deck} ${cards}`, () => [
        ...cards.map((card) => cardFace(card, deck)),
        element("span", "visually-hidden", cards.map((card) => cardName(card, deck)).join(", ")),
      ]);
    }
  }
}
