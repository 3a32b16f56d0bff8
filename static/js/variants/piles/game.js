// The game with a pile for each player.

import { cardFace, cardName } from "../../lib/cards.js";
import { gettext } from "../../lib/i18n.js";
import { advice, describe, describeRace, describeTable } from "./sentences.js";
import { PilesTable } from "./table.js";
import { telling } from "./telling.js";

/** @import { Game } from "../../table/game.js" */

/** @type {Game} */
export const piles = {
  Table: PilesTable,
  deckIsChosen: () => true,
  // Pictures for Junior, also when its time limit or its ranks have been changed.
  usualDeck: ({ mode, even }) => (mode === "slap" && even ? "pictures" : "classic"),
  cardFace: (card, { deck }) => cardFace(card, deck),
  cardName: (card, { deck }) => cardName(card, deck),
  examplePair: () => ["2H", "2S"],
  lesson: () => gettext("Two the same? Snap!"),
  describe,
  describeRace,
  describeTable,
  advice,
  raceWinners: ({ event }) => (event.type === "tied" ? event.seats : event.type === "won" ? [event.seat] : []),
  penalised: ({ event }) => (event.type === "paid" ? event.seat : null),
  buttons: ({ mode, flip_timeout_ms }) => ({ flip: flip_timeout_ms > 0, pot: mode !== "slap" }),
  hasPot: ({ table }) => table.pot.size > 0,
  everybodyScores: false,
  progress: () => null,
  sound({ event, payment }, mine) {
    if (event.type === "won") return mine.includes(event.seat) ? "mine" : "theirs";
    return event.type === "tied" ? "tie" : event.type === "paid" && !(payment && payment.card > 1) ? "pay" : undefined;
  },
  telling,
};
