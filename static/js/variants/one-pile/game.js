// One pile.

import { examplePair, faceLanguage, faceName, faceOf } from "../../table/decks/faces.js";
import { describe, describeRace, describeTable, lesson, scorers } from "./sentences.js";
import { OnePileTable } from "./table.js";
import { telling } from "./telling.js";
import { fact, truthFor } from "./truth.js";

/** @import { Game } from "../../table/game.js" */

/** @type {Game} */
export const onePile = {
  Table: OnePileTable,
  deckIsChosen: () => false,
  usualDeck: () => "classic",
  cardFace: (card, { matchDeck }) => faceOf(card, matchDeck),
  cardName: (card, { matchDeck }) => faceName(card, matchDeck),
  cardLanguage: (card, { matchDeck }) => faceLanguage(card, matchDeck),
  examplePair: ({ matchDeck }) => examplePair(matchDeck),
  lesson,
  fact: (pair, { matchDeck }) => (matchDeck ? fact(pair, matchDeck) : null),
  describe,
  describeRace,
  describeTable,
  truth: (frame, seats, { matchDeck }) => (matchDeck ? truthFor(frame, seats, matchDeck) : null),
  // A lone player has nobody to be quicker than.
  raceWinners: (frame) =>
    frame.event.type === "scored" && frame.event.quickest.length ? frame.event.quickest : scorers(frame),
  penalised: ({ event }) => (event.type === "called" && event.verdict === "wrong" ? event.seat : null),
  buttons: () => ({ flip: false, pot: false }),
  hasPot: () => false,
  everybodyScores: true,
  progress: (frame, { pairs }) => ({ done: frame?.state.scored ?? 0, total: pairs }),
  sound(frame, mine) {
    if (frame.event.type !== "scored") return undefined;
    if (frame.event.quickest.some((seat) => mine.includes(seat))) return "mine";
    if (scorers(frame).some((seat) => mine.includes(seat))) return "star";
    return scorers(frame).length ? "theirs" : "missed";
  },
  telling,
};
