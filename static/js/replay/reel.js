// A finished match as games/record/reel.py sends it, made whole so that any moment is one look-up away.

import { gettext } from "../i18n.js";

/** @import { Called, Cards, Frame, Options, Piles, Player, State } from "../table/types.js" */

/**
 * @typedef {object} Lane
 * @property {number} seq
 * @property {number} seat
 * @property {Called["verdict"]} verdict
 * @property {number} press_ms
 * @property {number} handicap_ms
 * @property {number} moment_ms
 * @property {number} arrival_ms
 */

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

/** @typedef {{call: number, saw: number, why: "no_pair" | "wrong_word" | "too_quick" | "gone", paid: number | null}} Slip */
/** @typedef {{seq: number, seat: number, figure: number}} Highlight */
/** @typedef {{races: Race[], slips: Slip[]} & Record<"closest" | "quickest" | "biggest", Highlight | null>} Story */

/**
 * @typedef {object} Result
 * @property {number | null} place
 * @property {number} cards
 * @property {number} races_won
 * @property {number} mistakes
 * @property {number | null} best_ms
 * @property {number | null} typical_ms
 */

/**
 * @typedef {Pick<Frame, "event" | "race" | "mistake"> & {
 *   table?: Partial<Cards>, state?: Partial<State>, seats?: Record<number, Piles>
 * }} Change
 */

export class Reel {
  /** @type {Frame[]} */
  frames = [];
  /** For each `seq`, the race or slip that it belongs to, or else the latest one. @type {(Race | Slip | null)[]} */
  #incidents = [];

  /** @param {{options: Options, players: Player[], results: Result[], story: Story, changes: Change[]}} sent */
  constructor({ options, players, results, story, changes }) {
    this.options = options;
    this.players = players.map(({ name, bot }) => ({ name: fenced(bot ? shownName(name) : name), bot }));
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

  /**
   * The races in which one of these seats called and was beaten, before a bot took it over.
   * @param {number[]} seats
   * @returns {{race: Race, behindMs: number}[]}
   */
  losses(seats) {
    return this.story.races.flatMap((race) => {
      const lost = race.lanes
        .slice(race.winners.length)
        .find(({ seq, seat }) => seats.includes(seat) && !this.frame(seq).state.left.includes(seat));
      if (!lost || lost.verdict === "wrong") return [];
      return [{ race, behindMs: lost.moment_ms - race.lanes[0].moment_ms }];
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

  /** @type {(seq: number, seat: number) => string[]} Top card first. */
  faceDown(seq, seat) {
    const { hidden } = /** @type {Piles & {hidden: string}} */ (this.frame(seq).table.seats[seat]);
    return hidden.match(/../g) ?? [];
  }
}

/** @type {(name: string) => string} The catalog is a plain object, and an imported bot may be called "toString". */
const shownName = (name) => (name in {} ? name : gettext(name));

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @type {(name: string) => string} Or the times that follow such a name in a sentence would swap places. */
const fenced = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);
