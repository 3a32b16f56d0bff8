// The one place where a page learns which game it shows. Live play and the replay ask the game, and hold no rules.

import { onePile } from "./one-pile/game.js";
import { piles } from "./piles/game.js";

/** @import { Table } from "./table/table.js" */
/** @import { Audience, Deck, Frame, Options, Setting } from "./table/types.js" */

/**
 * @typedef {object} Game
 * @property {new (container: HTMLElement, setting: Partial<Setting>) => Table} Table
 * @property {boolean} deckIsChosen Whether each device chooses between numbers and pictures.
 * @property {(options: Options) => Deck} usualDeck For a device that has not chosen.
 * @property {(card: string, look: Look) => SVGSVGElement} cardFace
 * @property {(card: string, look: Look) => string} cardName
 * @property {(card: string, look: Look) => string} [cardLanguage] That of its name, if it is not the page's.
 * @property {(look: Look) => string[]} examplePair
 * @property {(frame: Frame, audience: Audience) => string} describe A sentence or two about the frame's event.
 * @property {(frame: Frame, audience: Audience) => string} describeRace A settled race in a few words, without times.
 * @property {(frame: Frame, audience: Audience) => string} describeTable All that the table shows.
 * @property {(frame: Frame, seat: number, options: Options) => string} advice For that seat's player; mostly empty.
 * @property {(frame: Frame, seats: number[], look: Look) => Element | null} truth What these seats got wrong.
 * @property {(frame: Frame) => number[]} raceWinners
 * @property {(frame: Frame) => number | null} penalised The seat that pays for a mistake in this frame.
 * @property {(options: Options) => {flip: boolean, pot: boolean}} buttons Those beside Snap!
 * @property {(frame: Frame) => boolean} hasPot
 * @property {boolean} everybodyScores A slower call earns something too, so no call may be overheard.
 * @property {(frame: Frame | null, options: Options) => {done: number, total: number} | null} progress Null if a clock
 *   tells it.
 */

/** @typedef {Pick<Setting, "deck" | "matchDeck">} Look */

/** @type {(options: Pick<Options, "game">) => Game} */
export const gameOf = ({ game }) => (game === "one_pile" ? onePile : piles);
