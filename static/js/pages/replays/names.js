// A live table keeps each name as narrow as its animal. A replay is for reading, so a name takes the felt that is free.

import { findAll, setPixels } from "../../lib/dom.js";

/** @import { Table } from "../../table/table.js" */

const GAP = 3;

/** @param {Table} table */
export function widenNames(table) {
  function measure() {
    const felt = table.element.getBoundingClientRect();
    const cards = findAll(".pile-up", table.element).map((pile) => pile.getBoundingClientRect());
    const perches = table.seats.map(({ perch }) => perch.getBoundingClientRect());
    const rooms = table.seats.map(({ plate }, seat) => {
      const [{ top, bottom }, own] = [plate.getBoundingClientRect(), perches[seat]];
      const middle = own.left + own.width / 2;
      const beside = (/** @type {DOMRect} */ box) => box !== own && box.top < bottom && box.bottom > top;
      const [low, high] = [[felt.left + 2 * GAP], [felt.right - 2 * GAP]];
      for (const card of cards.filter(beside)) {
        if (card.left > middle) high.push(card.left);
        else low.push(card.right);
      }
      // Neighbours share what lies between them.
      for (const other of perches.filter(beside))
        (other.left > own.left ? high : low).push(middle + (other.left - own.left) / 2);
      return {
        "room-left": Math.min(Math.max(...low) + GAP, own.left) - middle,
        "room-right": Math.max(Math.min(...high) - GAP, own.right) - middle,
      };
    });
    for (const [seat, room] of rooms.entries()) setPixels(table.seats[seat].plate, room);
  }
  // The middle moves whenever the table is laid out again.
  new MutationObserver(measure).observe(table.middle, { attributeFilter: ["style"] });
}
