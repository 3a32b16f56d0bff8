// The face-down cards, for whoever asks to see them.

import { element, show } from "../table/dom.js";

/** @import { Table } from "../table/table.js" */
/** @import { Reel } from "./reel.js" */

export class Reveal {
  #reel;
  #table;
  #rows;

  /**
   * @param {HTMLElement} holder
   * @param {Reel} reel
   * @param {Table} table
   */
  constructor(holder, reel, table) {
    this.#reel = reel;
    this.#table = table;
    this.#rows = reel.telling.faceDown(reel).map(({ label, cardsAt }) => {
      const pile = element("div", "");
      return { cardsAt, pile, row: element("li", "", label, pile) };
    });
    const list = element("ul", "plain", ...this.#rows.map(({ row }) => row));
    holder.append(element("h2", "", reel.telling.faceDownTitle), list);
  }

  /**
   * Call this after the table has drawn the frame, which turns every pile face down again.
   * @param {number} seq
   */
  draw(seq) {
    const [{ game, telling }, look] = [this.#reel, this.#table.setting];
    for (const [index, { cardsAt, pile, row }] of this.#rows.entries()) {
      const cards = cardsAt(seq);
      row.hidden = !cards;
      if (!cards) continue;
      telling.turnUp(this.#table, index, cards);
      show(pile, JSON.stringify([look.deck, cards]), () => [
        ...cards.map((card) => game.cardFace(card, look)),
        element("span", "visually-hidden", cards.map((card) => game.cardName(card, look)).join(", ")),
      ]);
    }
  }
}
