// One pile, as games.js offers it.

import { examplePair, faceLanguage, faceName, faceOf } from "./faces.js";
import { describe, describeRace, describeTable, scorers } from "./sentences.js";
import { OnePileTable } from "./table.js";
import { truthFor } from "./truth.js";

/** @import { Game } from "../games.js" */

/** @type {Game} */
export const onePile = {
  Table: OnePileTable,
  deckIsChosen: false,
  usualDeck: () => "classic",
  cardFace: (card, { matchDeck }) => faceOf(card, matchDeck),
  cardName: (card, { matchDeck }) => faceName(card, matchDeck),
  cardLanguage: (card, { matchDeck }) => faceLanguage(card, matchDeck),
  examplePair: ({ matchDeck }) => examplePair(matchDeck),
  describe,
  describeRace,
  describeTable,
  advice: () => "",
  truth: (frame, seats, { matchDeck }) => (matchDeck ? truthFor(frame, seats, matchDeck) : null),
  // A lone player has nobody to be quicker than.
  raceWinners: (frame) =>
    frame.event.type === "scored" && frame.event.quickest.length ? frame.event.quickest : scorers(frame),
  penalised: ({ event }) => (event.type === "called" && event.verdict === "wrong" ? event.seat : null),
  buttons: () => ({ flip: false, pot: false }),
  hasPot: () => false,
  everybodyScores: true,
  progress: (frame, { pairs }) => ({ done: frame?.state.scored ?? 0, total: pairs }),
};
