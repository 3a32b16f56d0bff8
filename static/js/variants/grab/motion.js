// How Grab the pile moves. Every card lands alike, and a right slap moves nothing until its race is settled.

import { cardBack } from "../../lib/cards.js";
import { calm, element } from "../../lib/dom.js";
import { cheer, deal } from "../../table/hands/motion.js";
import { clamp } from "../../table/measures.js";
import { FLIGHT_MS, towards, within } from "../../table/motion.js";
import { paw } from "./paw.js";

/** @import { HandSeat } from "../../table/hands/seat.js" */
/** @import { Box } from "../../table/measures.js" */
/** @import { Frame, RaceCall } from "../../table/types.js" */
/** @import { GrabTable } from "./table.js" */

const REACH_MS = 110;
// Paws that came 3 ms apart must still be seen to come in order.
const [LEAST_GAP_MS, MOST_GAP_MS] = [45, 160];
const MOST_CARDS_PAID = 6;
const SLIDE = "cubic-bezier(0.6, 0, 0.3, 1)";

/** @type {(table: GrabTable, before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
export function prepareMotion(table, before, frame, lingerMs) {
  const [{ event, race }, { seats, heap }] = [frame, table];
  switch (event.type) {
    case "dealt":
    case "redealt": {
      const takers = seats.filter(({ number }) => frame.table.seats[number].down);
      const first = takers.indexOf(seats[frame.table.turn ?? 0]);
      return calm.matches ? null : () => deal(table, takers, first, heap.tops[0].place);
    }
    case "flipped":
      return () => land(table, seats[event.seat]);
    case "won": {
      const prize = /** @type {HTMLElement} */ (heap.element.cloneNode(true));
      for (const card of race?.cards ?? []) {
        prize.querySelector(`[data-card="${card}"]`)?.closest(".pile")?.classList.add("paired");
      }
      return () => {
        sweep(table, prize, seats[event.seat], lingerMs);
        pileOn(table, race?.calls ?? [], lingerMs);
        cheer(table, seats[event.seat], event.cards.length, lingerMs);
      };
    }
    case "called": {
      // Most runners-up are heard after the race, and land on the paws that are there already.
      const isRunnerUp =
        event.verdict === "late" && event.flip === before?.table.flip && !before.table.middle.top.length;
      if (isRunnerUp) return () => slap(table, seats[event.seat], 0.42, 0, lingerMs / 2);
      return event.verdict === "wrong" ? () => blunder(table, seats[event.seat]) : null;
    }
    case "paid":
      return calm.matches ? null : () => pay(table, seats[event.seat], frame.cost ?? 1);
    default:
      return null;
  }
}

/** @type {(table: GrabTable, seat: HandSeat) => void} The face is whole in the first picture. It skids a little, away from its player. */
function land({ heap, middle, motion }, seat) {
  const { x, y } = heading(motion.boxOf(middle), motion.boxOf(seat.animal));
  const transform = [`translate(${x * 4}%, ${y * 7}%) scale(1.05) rotate(${x < 0 ? -4 : 4}deg)`, "none"];
  motion.run(heap.tops[heap.tops.length - 1].top, { transform }, { duration: 190, easing: "ease-out" });
  motion.bump(seat.down.top, 0, 0.85);
}

/** @type {(from: Box, to: Box) => {x: number, y: number}} One step, from centre to centre. */
function heading(from, to) {
  const [start, end] = [within(from, 0), within(to, 0)];
  const length = Math.hypot(end.x - start.x, end.y - start.y) || 1;
  return { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
}

/** @type {(table: GrabTable, prize: HTMLElement, winner: HandSeat, lingerMs: number) => void} */
function sweep({ middle, motion }, prize, winner, lingerMs) {
  const [from, to] = [motion.boxOf(middle), motion.boxOf(winner.down.element)];
  const transform = ["none", `${towards(from, to)} rotate(14deg) scale(${to.height / from.height})`];
  motion.float(prize, from, { transform }, { duration: FLIGHT_MS, delay: lingerMs, easing: SLIDE });
  motion.sparkle(within(from, from.height * 0.6), REACH_MS);
  motion.bump(winner.down.element, lingerMs + FLIGHT_MS);
}

/** @type {(table: GrabTable, calls: RaceCall[], lingerMs: number) => void} As at a real table, the first is at the bottom. */
function pileOn(table, calls, lingerMs) {
  let delay = 0;
  for (const [index, { seat, moment_ms }] of calls.entries()) {
    if (index) delay += clamp(LEAST_GAP_MS, moment_ms - calls[index - 1].moment_ms, MOST_GAP_MS);
    slap(table, table.seats[seat], index ? 0.42 : 0.12, delay, Math.max(0, lingerMs - delay - REACH_MS));
  }
}

/**
 * A paw comes down from its seat, stays, and is drawn back. With reduced motion it is simply there.
 * @type {(table: GrabTable, seat: HandSeat, short: number, delay: number, stayMs: number) => void} `short` of the
 *   heap's centre, in paws.
 */
function slap({ middle, motion }, seat, short, delay, stayMs) {
  const [pile, home] = [motion.boxOf(middle), motion.boxOf(seat.animal)];
  const [{ x, y }, size] = [heading(pile, home), pile.height * 0.4];
  const spot = within({ ...pile, x: pile.x + x * size * short, y: pile.y + y * size * short }, size);
  const arm = paw(seat);
  arm.style.transform = `rotate(${Math.atan2(-x, y)}rad)`;
  const [away, duration] = [towards(spot, home), REACH_MS + stayMs + FLIGHT_MS];
  const keyframes = {
    transform: [`${away} scale(1.5)`, "none", "none", `${away} scale(0.3)`],
    opacity: [0, 1, 1, 0.6],
    offset: [0, REACH_MS / duration, (REACH_MS + stayMs) / duration, 1],
    easing: ["ease-in", "linear", SLIDE],
  };
  motion.float(element("div", "", arm), spot, keyframes, { duration, delay });
}

/** @type {(table: GrabTable, seat: HandSeat) => void} It stops at the edge of the heap, whose faces stay in sight. */
function blunder(table, seat) {
  seat.react("wince");
  slap(table, seat, 1.25, 0, 160);
}

/** @type {(table: GrabTable, payer: HandSeat, count: number) => void} */
function pay({ heap, middle, motion }, payer, count) {
  const { width, height } = motion.boxOf(heap.tops[0].place);
  const [from, to] = [motion.boxOf(payer.down.element), within(motion.boxOf(middle), width * 0.9, height * 0.9)];
  for (let card = 0; card < Math.min(count, MOST_CARDS_PAID); card++) motion.fly(cardBack(), from, to, 120 + card * 70);
}
