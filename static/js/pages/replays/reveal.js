// The face-down cards, for whoever asks to see them.

import { element, find, show } from "../../lib/dom.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Reel } from "../../table/replay/reel.js" */

/**
 * Call what it returns after the table has drawn that frame, which turns every pile face down again.
 * @type {(reel: Reel, table: Table) => (seq: number) => void}
 */
export function setUpReveal(reel, table) {
  const { game, telling } = reel;
  const rows = telling.faceDown(reel).map(({ label, cardsAt }) => {
    const pile = element("div", "");
    return { cardsAt, pile, row: element("li", "", label, pile) };
  });
  find("#piles").append(
    element("h2", "", telling.faceDownTitle),
    element("ul", "plain", ...rows.map(({ row }) => row)),
  );
  return (seq) => {
    for (const [index, { cardsAt, pile, row }] of rows.entries()) {
      const cards = cardsAt(seq);
      row.hidden = !cards;
      if (!cards) continue;
      telling.turnUp(table, index, cards);
      show(pile, JSON.stringify([table.deck, cards]), () => [
        ...cards.map((card) => game.cardFace(card, table.setting)),
        element("span", "visually-hidden", cards.map((card) => game.cardName(card, table.setting)).join(", ")),
      ]);
    }
  };
}
