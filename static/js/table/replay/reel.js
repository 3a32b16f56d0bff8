// A finished match as the server sends it, made whole so that any moment is one look-up away.

import { gettext, isolated } from "../../lib/i18n.js";

/** @import { Game } from "../game.js" */
/** @import { Table } from "../table.js" */
/** @import { Plot } from "./plots.js" */
/** @import { Called, Cards, Frame, MatchDeck, Mistake, Options, Piles, Player, RaceCall, State } from "../types.js" */

/** @typedef {RaceCall & {verdict: Called["verdict"]}} Lane */

/**
 * @typedef {object} Race
 * @property {number} opened
 * @property {number} last_call
 * @property {number} settled
 * @property {number} start_ms
 * @property {number[]} winners
 * @property {number} cards
 * @property {Lane[]} lanes
 * @property {number | null} margin_ms
 */

/** @typedef {{call: number, saw: number, why: Mistake["why"] | "gone" | "slow" | "unheard", paid: number | null}} Slip */
/** @typedef {{seq: number, seat: number, figure: number}} Highlight */
/** @typedef {{races: Race[], slips: Slip[]} & Record<"closest" | "quickest" | "biggest", Highlight | null>} Story */

/**
 * @typedef {object} Result
 * @property {number | null} place
 * @property {number} cards
 * @property {number} stars
 * @property {number} pairs_found
 * @property {number | null} snap_ms
 * @property {number} races_won
 * @property {number} mistakes
 * @property {number | null} best_ms
 * @property {number | null} typical_ms
 */

/**
 * @typedef {Pick<Frame, "event" | "race" | "mistake" | "payment" | "cost"> & {
 *   table?: Partial<Cards>, state?: Partial<State>, seats?: Record<number, Piles>
 * }} Change
 */

/**
 * @typedef {object} Telling A game's own part of a replay.
 * @property {(race: Race, reel: Reel) => string} verdict
 * @property {(race: Race, reel: Reel) => string[]} remarks What somebody who lost might want to know.
 * @property {(slip: Slip, reel: Reel) => string} slipVerdict
 * @property {(slip: Slip, reel: Reel) => string[]} slipRemarks
 * @property {(race: Race) => string} prize
 * @property {(lane: Lane, race: Race) => {tone: string, text: string} | null} laneBadge For a call that was no mistake.
 * @property {(reel: Reel) => number} tieMs
 * @property {(race: Race, reel: Reel) => string[]} pair
 * @property {(frame: Frame, reel: Reel) => {card: string, owner?: HTMLElement}[]} faceUp
 * @property {string} faceDownTitle
 * @property {(reel: Reel) => {label: HTMLElement, cardsAt: (seq: number) => string[] | null}[]} faceDown In rows.
 * @property {(table: Table, row: number, cards: string[]) => void} turnUp Show a row's next card, if it is on the table.
 * @property {(table: Table, seq: number, reel: Reel) => void} [recall] Add what a live table knows from having watched.
 * @property {string} chartTitle
 * @property {(frame: Frame) => number[]} scores Each seat's and then, if it has a name, the middle's.
 * @property {string} [middleName] For the cards that are nobody's.
 * @property {Plot} plot
 * @property {{title: string, of: (result: Result) => number | null, say?: (figure: number) => string}[]} figures
 */

export class Reel {
  /** @type {Frame[]} */
  frames = [];
  /** For each `seq`, the race or slip that it belongs to, or else the latest one. @type {(Race | Slip | null)[]} */
  #incidents = [];

  /**
   * @param {{options: Options, junior: boolean, deck: MatchDeck | null, players: Player[], results: Result[], story: Story, changes: Change[]}} sent
   * @param {(options: Options) => Game} gameOf
   */
  constructor({ options, junior, deck, players, results, story, changes }, gameOf) {
    this.options = options;
    this.junior = junior;
    this.game = gameOf(options);
    this.telling = this.game.telling;
    this.matchDeck = deck;
    this.players = players.map(({ name, bot, ghost }) => ({
      name: isolated(bot && !ghost ? shownName(name) : name),
      bot,
      ghost,
    }));
    this.results = results;
    this.story = story;
    let { table, state } = /** @type {Frame} */ (/** @type {unknown} */ ({ table: { seats: [] } }));
    for (const { seats, ...change } of changes) {
      if (change.table) table = { ...table, ...change.table };
      if (seats) table = { ...table, seats: Object.assign([...table.seats], seats) };
      if (change.state) state = { ...state, ...change.state };
      this.frames.push({ ...change, type: "frame", seq: change.event.seq, table, state });
    }
    this.length = this.frames.length;
    this.durationMs = this.timeOf(this.length);
    this.#indexIncidents();
  }

  #indexIncidents() {
    /** @type {Map<number | null, Race | Slip>} */
    const owners = new Map();
    for (const race of this.story.races) {
      for (const seq of [race.opened, race.last_call, race.settled]) owners.set(seq, race);
      for (const lane of race.lanes) owners.set(lane.seq, race);
    }
    for (const slip of this.story.slips) owners.set(slip.call, slip).set(slip.paid, slip);
    for (let seq = 1; seq <= this.length; seq++) {
      this.#incidents[seq] = owners.get(seq) ?? this.#incidents[seq - 1] ?? null;
    }
  }

  /** @param {number} seq */
  frame(seq) {
    return this.frames[seq - 1];
  }

  /** @param {number} seq */
  call(seq) {
    return /** @type {Called} */ (this.frame(seq).event);
  }

  /** @param {number} seq */
  timeOf(seq) {
    return this.frame(seq).event.at_ms;
  }

  /** @param {number} seq */
  incident(seq) {
    return this.#incidents[seq];
  }

  /** @param {number} seq */
  openRace(seq) {
    return this.story.races.find((race) => race.opened <= seq && seq < race.settled);
  }

  /** @param {number} seq The race that this event is part of, as games/engine/photo_finish.py has it. */
  raceAt(seq) {
    const { races } = this.story;
    return (
      races.find(({ lanes }) => lanes.some((lane) => lane.seq === seq)) ??
      races.find(({ opened, settled }) => opened <= seq && seq <= settled)
    );
  }

  /** @param {{seq: number, seat: number}} call Whether a bot made it, for somebody who had left. */
  isStandIn({ seq, seat }) {
    return this.frame(seq).state.left.includes(seat);
  }

  /**
   * The call with which one of these seats was beaten, in time or too late, before a bot took it over.
   * @param {Race} race
   * @param {number[]} seats
   */
  lostLane({ lanes, winners }, seats) {
    const beaten = winners.length ? lanes.slice(winners.length) : [];
    return beaten.find((lane) => seats.includes(lane.seat) && lane.verdict !== "wrong" && !this.isStandIn(lane));
  }

  /**
   * @param {number[]} seats
   * @returns {{race: Race, behindMs: number}[]}
   */
  losses(seats) {
    return this.story.races.flatMap((race) => {
      const lost = this.lostLane(race, seats);
      return lost ? [{ race, behindMs: lost.moment_ms - race.lanes[0].moment_ms }] : [];
    });
  }

  /**
   * The last event that has happened by a time on the match's clock.
   * @param {number} ms
   */
  seqAt(ms) {
    let [low, high] = [1, this.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.timeOf(middle) <= ms) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** @type {(name: string) => string} The catalog is a plain object, and an imported bot may be called "toString". */
const shownName = (name) => (name in {} ? name : gettext(name));
