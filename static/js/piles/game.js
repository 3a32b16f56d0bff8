// The game with a pile for each player, as games.js offers it.

import { cardFace, cardName } from "../cards.js";
import { advice, describe, describeRace, describeTable } from "./sentences.js";
import { PilesTable } from "./table.js";

/** @import { Game } from "../games.js" */

/** @type {Game} */
export const piles = {
  Table: PilesTable,
  deckIsChosen: true,
  // Pictures for Junior, also when its time limit or its ranks have been changed.
  usualDeck: ({ mode, even }) => (mode === "slap" && even ? "pictures" : "classic"),
  cardFace: (card, { deck }) => cardFace(card, deck),
  cardName: (card, { deck }) => cardName(card, deck),
  examplePair: () => ["2H", "2S"],
  describe,
  describeRace,
  describeTable,
  advice,
  truth: () => null,
  raceWinners: ({ event }) => (event.type === "tied" ? event.seats : event.type === "won" ? [event.seat] : []),
  penalised: ({ event }) => (event.type === "paid" ? event.seat : null),
  buttons: ({ mode, flip_timeout_ms }) => ({ flip: flip_timeout_ms > 0, pot: mode !== "slap" }),
  hasPot: ({ table }) => table.pot.size > 0,
  everybodyScores: false,
  progress: () => null,
};
