// How One pile moves. Every card arrives alike, and a right slap moves nothing until its pair is scored.

import { calm, element, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { faceOf, isDrawn } from "../../table/decks/faces.js";
import { FLIGHT_MS, towards, within } from "../../table/motion.js";

/** @import { Frame } from "../../table/types.js" */
/** @import { OnePileSeat } from "./seat.js" */
/** @import { OnePileTable } from "./table.js" */

const POP_MS = 160;

/** @type {(table: OnePileTable, before: Frame, frame: Frame, lingerMs: number) => (() => void) | null} */
export function prepareMotion(table, before, frame, lingerMs) {
  const { event, state, race } = frame;
  const gains = state.stars.map((stars, seat) => stars - before.state.stars[seat]);
  if (event.type === "flipped") return () => land(table);
  if (event.type === "called" && event.verdict === "wrong") {
    return () => drop(table, table.seats[event.seat], gains[event.seat] < 0);
  }
  if (event.type !== "scored" || !race) return null;
  return () => {
    const missed = !race.calls.length;
    linger(table, race.cards, missed, lingerMs);
    if (!missed) celebrate(table, race.cards, gains, before.state.stars, lingerMs);
  };
}

/** @param {OnePileTable} table Both faces are whole in the first picture. They only settle. */
function land({ places: [older, newest], motion }) {
  const timing = { duration: 190, easing: "ease-out" };
  motion.run(older.top, { transform: ["translateX(6%) rotate(2deg)", "none"] }, timing);
  motion.run(newest.top, { transform: ["translate(3%, -6%) scale(1.05) rotate(4deg)", "none"] }, timing);
}

/** @type {(table: OnePileTable, cards: string[], missed: boolean, lingerMs: number) => void} */
function linger({ places, motion, setting }, cards, missed, lingerMs) {
  const duration = lingerMs + (missed || calm.matches ? FLIGHT_MS : POP_MS);
  const leaves = lingerMs / duration;
  for (const [index, card] of cards.entries()) {
    const face = element("div", missed ? "missed" : "paired", faceOf(card, setting.matchDeck));
    const hug = `translateX(${index ? -3 : 3}%) rotate(${index ? 4 : -4}deg)`;
    const keyframes = missed
      ? { opacity: [1, 1, 1, 0], transform: ["none", hug, hug, `${hug} translateY(12%)`] }
      : { transform: ["none", `${hug} scale(1.03)`, hug, `translateX(${index ? -50 : 50}%) scale(0)`] };
    motion.float(
      face,
      motion.boxOf(places[index].element),
      { ...keyframes, offset: [0, leaves / 5, leaves, 1] },
      { duration },
    );
  }
  if (!missed) return;
  const [older, newest] = places.map((place) => motion.boxOf(place.element));
  // At the cards' feet, where it covers no letter.
  const seam = { x: (older.x + older.width + newest.x) / 2, y: newest.y + newest.height * 0.98, width: 0, height: 0 };
  const fade = { opacity: [1, 1, 0], offset: [0, leaves, 1] };
  motion.float(element("div", "pile-equals"), within(seam, newest.width * 0.3), fade, { duration });
}

/** @type {(table: OnePileTable, cards: string[], gains: number[], had: number[], lingerMs: number) => void} */
function celebrate({ seats, middle, motion, setting }, cards, gains, had, lingerMs) {
  const pile = motion.boxOf(middle);
  // It may hang over a drawing, but stays above any letters.
  const foot = pile.y + pile.width * (cards.every((card) => isDrawn(card, setting.matchDeck)) ? 0.22 : 0.1);
  const height = Math.min(pile.width * 0.32, foot);
  motion.burst(gettext("Snap!"), { ...within(pile, height * 1.44, height), y: foot - height }, lingerMs + POP_MS);
  motion.sparkle(within(pile, pile.width * 0.5), lingerMs);
  for (const [number, seat] of seats.entries()) {
    if (gains[number] < 1) continue;
    seat.react(gains[number] > 1 || seats.length === 1 ? "triumph" : "cheer");
    const animal = motion.boxOf(seat.animal);
    // A star for each raised paw. With reduced motion they are simply there.
    for (const paw of [1, -1].slice(0, gains[number])) {
      const held = { ...animal, x: animal.x + paw * animal.width * 0.54, y: animal.y + animal.height * 0.04 };
      const to = within(held, animal.width * 0.48);
      const from = towards(to, { ...pile, x: pile.x + paw * pile.width * 0.14 });
      const transform = [`${from} scale(0)`, `${from} scale(2.2) rotate(-30deg)`, "none", "none", "scale(0)"];
      const keyframes = { transform, offset: [0, 0.12, 0.44, 0.88, 1], easing: ["ease-out", "ease-in-out"] };
      motion.float(flyingStar(), to, keyframes, { duration: FLIGHT_MS / 0.44, delay: lingerMs * 0.85 });
    }
    // The count goes up when its stars land.
    const landsMs = calm.matches ? 0 : lingerMs * 0.85 + FLIGHT_MS;
    seat.count.dataset.was = String(had[number]);
    motion.run(seat.count, {}, { duration: landsMs }, () => delete seat.count.dataset.was);
    motion.bump(seat.stars, landsMs);
  }
}

/** @type {(table: OnePileTable, seat: OnePileSeat, hadStar: boolean) => void} */
function drop({ motion }, seat, hadStar) {
  seat.react("wince");
  if (!hadStar || calm.matches) return;
  const from = within(motion.boxOf(seat.stars), motion.boxOf(seat.animal).width * 0.5);
  const transform = ["none", "translate(70%, -90%) rotate(60deg)", "translate(130%, 160%) rotate(220deg)"];
  const keyframes = { transform, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] };
  motion.float(flyingStar(), from, keyframes, { duration: 800 });
}

const flyingStar = () => element("div", "flying-star", icon("star"));
