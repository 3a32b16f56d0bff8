// Grab the pile.

import { cardFace, cardName } from "../../lib/cards.js";
import { gettext } from "../../lib/i18n.js";
import { advice, describe, describeRace, describeTable } from "./sentences.js";
import { GrabTable } from "./table.js";
import { telling } from "./telling.js";

/** @import { Game } from "../../table/game.js" */
/** @import { Options } from "../../table/types.js" */

/** @type {(options: Options) => boolean} A picture is no jack, and has no number to add. */
const picturesWillDo = ({ jacks, tens }) => !jacks && !tens;

/** @type {Game} */
export const grab = {
  Table: GrabTable,
  deckIsChosen: picturesWillDo,
  usualDeck: (options) => (options.even && options.ranks === 6 && picturesWillDo(options) ? "pictures" : "classic"),
  cardFace: (card, { deck }) => cardFace(card, deck),
  cardName: (card, { deck }) => cardName(card, deck),
  examplePair: () => ["2H", "2S"],
  lesson: () => gettext("Two the same? Snap!"),
  describe,
  describeRace,
  describeTable,
  advice,
  raceWinners: ({ event }) => (event.type === "won" ? [event.seat] : []),
  penalised: ({ event }) => (event.type === "paid" ? event.seat : null),
  buttons: ({ flip_timeout_ms }) => ({ flip: flip_timeout_ms > 0, pot: false }),
  hasPot: () => false,
  everybodyScores: false,
  progress: () => null,
  sound({ event }, mine) {
    if (event.type === "won") return mine.includes(event.seat) ? "mine" : "theirs";
    return event.type === "paid" ? "pay" : event.type === "redealt" ? "deal" : undefined;
  },
  telling,
};
