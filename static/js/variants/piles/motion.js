// How the piles game moves. Every flip moves alike, whether or not it makes a pair.

import { cardBack, cardFace } from "../../lib/cards.js";
import { calm, element } from "../../lib/dom.js";
import { cheer, deal } from "../../table/hands/motion.js";
import { FLIGHT_MS } from "../../table/motion.js";

/** @import { Box } from "../../table/measures.js" */
/** @import { Frame } from "../../table/types.js" */
/** @import { Pile } from "../../table/hands/seat.js" */
/** @import { PilesSeat } from "./seat.js" */
/** @import { PilesTable } from "./table.js" */
/** @typedef {{card: string, size: number, box: Box}[]} Prize */

/** @type {(table: PilesTable, before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
export function prepareMotion(table, before, frame, lingerMs) {
  const [{ event }, { seats, pot, motion }] = [frame, table];
  if (before && (event.type === "won" || event.type === "tied")) {
    const prize = prizeOf(table, before, frame);
    return () => {
      collect(table, prize, event.type === "won" ? seats[event.seat].down : pot, lingerMs);
      if (event.type === "won") cheer(table, seats[event.seat], event.cards.length, lingerMs);
    };
  }
  switch (event.type) {
    case "dealt":
      return calm.matches ? null : () => deal(table, seats, event.dealer + 1, seats[0].up.element);
    case "flipped": {
      // The face is whole and in its place in the first picture. It only settles.
      const transform = ["scale(1.07) rotate(-3deg)", "none"];
      return () => motion.run(seats[event.seat].up.top, { transform }, { duration: 170, easing: "ease-out" });
    }
    case "recycled":
      return () => motion.bump(seats[event.seat].down.element, 0);
    case "paid":
      return () => pay(table, seats[event.seat], seats[event.to], 120 * (frame.payment?.card ?? 1));
    default:
      return null;
  }
}

/** @type {(table: PilesTable, before: Frame, frame: Frame) => Prize} */
function prizeOf({ seats, pot, motion }, before, { race }) {
  const piles = (race?.piles ?? []).map((seat) => {
    const { top, up } = before.table.seats[seat];
    return { top, size: up, pile: seats[seat].up };
  });
  if (race?.pot) piles.push({ ...before.table.pot, pile: pot });
  return piles.flatMap(({ top, size, pile }) => (top ? [{ card: top, size, box: motion.boxOf(pile.element) }] : []));
}

/** @type {(table: PilesTable, prize: Prize, taker: Pile, lingerMs: number) => void} */
function collect({ motion, deck }, prize, taker, lingerMs) {
  const to = motion.boxOf(taker.element);
  for (const { box } of prize) motion.sparkle(box, 0);
  for (const { card, size, box } of prize) {
    for (let under = calm.matches ? 0 : Math.min(size - 1, 3); under > 0; under--) {
      motion.fly(cardBack(), box, to, lingerMs + 55 * under);
    }
    motion.fly(element("div", "paired", cardFace(card, deck)), box, to, lingerMs);
  }
  motion.bump(taker.element, lingerMs + FLIGHT_MS);
}

/** @type {(table: PilesTable, payer: PilesSeat, receiver: PilesSeat, afterMs: number) => void} */
function pay({ motion }, payer, receiver, afterMs) {
  payer.react("wince");
  if (calm.matches) return;
  motion.fly(cardBack(), motion.boxOf(payer.down.element), motion.boxOf(receiver.down.element), afterMs);
  motion.bump(receiver.down.element, afterMs + FLIGHT_MS);
}
