// All that a page may ask of a game. Live play and the replay hold no rules, and never ask which game they have.

import { chosenDeck } from "../lib/cards.js";

/** @import { Telling } from "./replay/reel.js" */
/** @import { Sound } from "./sounds.js" */
/** @import { Table } from "./table.js" */
/** @import { Audience, Deck, Frame, Options, Setting } from "./types.js" */

/**
 * @typedef {object} Game
 * @property {new (container: HTMLElement, setting: Partial<Setting>) => Table} Table
 * @property {(options: Options) => boolean} deckIsChosen Whether each device chooses between numbers and pictures.
 * @property {(options: Options) => Deck} usualDeck For a device that has not chosen.
 * @property {(card: string, look: Look) => SVGSVGElement} cardFace
 * @property {(card: string, look: Look) => string} cardName
 * @property {(card: string, look: Look) => string} [cardLanguage] That of its name, if it is not the page's.
 * @property {(look: Look) => string[]} examplePair
 * @property {(look: Look) => string} lesson What makes a pair, in a few words.
 * @property {(pair: string[], look: Look) => Element | null} [fact] What a pair says, if there is something to learn.
 * @property {(frame: Frame, audience: Audience) => string} describe A sentence or two about the frame's event.
 * @property {(frame: Frame, audience: Audience) => string} describeRace A settled race in a few words, without times.
 * @property {(frame: Frame, audience: Audience) => string} describeTable All that the table shows.
 * @property {(frame: Frame, seat: number, options: Options) => string} [advice] For that seat's player; mostly empty.
 * @property {(frame: Frame, seats: number[], look: Look) => Element | null} [truth] What these seats got wrong.
 * @property {(frame: Frame) => number[]} raceWinners
 * @property {(frame: Frame) => number | null} penalised The seat that pays for a mistake in this frame.
 * @property {(options: Options) => {flip: boolean, pot: boolean}} buttons Those beside Snap!
 * @property {(frame: Frame) => boolean} hasPot
 * @property {boolean} everybodyScores A slower call earns something too, so no call may be overheard.
 * @property {(frame: Frame | null, options: Options) => {done: number, total: number} | null} progress Null if a clock
 *   tells it.
 * @property {(frame: Frame, mine: number[]) => Sound | undefined} sound For an event that only this game has.
 * @property {Telling} telling
 */

/** @typedef {Pick<Setting, "deck" | "matchDeck">} Look */

/** @type {(game: Game, options: Options) => Deck} */
export const deckFor = (game, options) =>
  game.deckIsChosen(options) ? chosenDeck(game.usualDeck(options)) : game.usualDeck(options);
