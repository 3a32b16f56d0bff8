// Draws frames, for live play and for replays. What is on screen depends on the frame alone, so any frame can follow
// any other, and no rule of a game lives here. Motion is decoration on top of a table that is already right.
// Each game extends this with its own cards, and ends its constructor with `set`.

import { element, setPixels } from "../lib/dom.js";
import { Motion } from "./motion.js";

/** @import { Box } from "./measures.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Frame, Race, Setting } from "./types.js" */

/** @template {Seat} [GameSeat=Seat] */
export class Table {
  /** @type {GameSeat[]} */
  seats = [];
  /** @type {Frame | null} */
  frame = null;
  /** @type {Partial<Race> | null} */
  marked = null;
  /** @type {Setting} */
  setting = { players: [], mine: [], deck: "classic", matchDeck: null, junior: false };
  /** Where the face-up cards gather. */
  middle = element("div", "slap-target");

  #ring = element("ol", "table-seats");
  #Seat;

  /**
   * @param {HTMLElement} container Needs a size of its own, which the table fills and follows.
   * @param {string} name
   * @param {new (number: number) => GameSeat} Seat
   */
  constructor(container, name, Seat) {
    this.#Seat = Seat;
    this.motion = new Motion();
    this.element = element("div", `table ${name}`, this.middle, this.#ring, this.motion.air);
    container.append(this.element);
    new ResizeObserver(() => {
      this.motion.stop();
      this.#measure();
    }).observe(this.element);
  }

  get deck() {
    return this.setting.deck;
  }

  /** The seats clockwise, from the one that is drawn nearest. */
  get seatsFromMine() {
    const nearest = this.setting.mine[0] ?? 0;
    return [...this.seats.slice(nearest), ...this.seats.slice(0, nearest)];
  }

  /**
   * Change the players, my seats or the deck.
   * @param {Partial<Setting>} changes
   */
  set(changes) {
    const nearest = this.setting.mine[0];
    const { players, mine } = Object.assign(this.setting, changes);
    if (players.length !== this.seats.length || mine[0] !== nearest) {
      this.seats = players.map((_, number) => new this.#Seat(number));
      this.#ring.replaceChildren(...this.seats.map((seat) => seat.element));
      this.#measure();
    }
    this.paint();
  }

  /**
   * @param {Frame | null} frame `null` is the table before the deal.
   * @param {object} [how]
   * @param {boolean} [how.animate] Move the cards, if this frame directly follows the one on screen.
   * @param {Partial<Race> | null} [how.marked] The cards to mark as paired. A frame's `race` will do.
   * @param {number} [how.lingerMs] How long a race's cards stay, marked, before they fly.
   */
  draw(frame, { animate = false, marked = null, lingerMs = 450 } = {}) {
    const before = this.frame;
    const follows = animate && frame && frame.seq === (before?.seq ?? 0) + 1;
    if (!follows || frame.event.type === "flipped") this.motion.stop();
    if (!follows) for (const seat of this.seats) seat.settle();
    // A hidden tab runs no animations, and would play them all at once on its return.
    const play = follows && !document.hidden ? this.prepare(before, frame, lingerMs) : null;
    this.frame = frame;
    this.marked = marked;
    this.paint();
    play?.();
  }

  /** The cards give under a slap, alike on a pair or not. */
  thump() {
    for (const card of this.element.querySelectorAll(".pile-up")) this.motion.bump(card, 0, 0.94);
  }

  /** Make the page show `frame`. */
  paint() {}

  /** @type {(width: number, height: number) => void} Find a place for everything. */
  arrange(_width, _height) {}

  /**
   * Note where things lie before a frame is drawn. The result is called once it has been.
   * @type {(before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null}
   */
  prepare(_before, _frame, _lingerMs) {
    return null;
  }

  /** @param {{margin: number, card: number, perch: number, seats: Box[], middle: Box}} layout */
  place({ margin, card, perch, seats, middle }) {
    this.element.dataset.size = perch < 64 ? "small" : "large";
    setPixels(this.element, { margin, card, perch });
    setPixels(this.middle, middle);
    for (const [index, seat] of this.seatsFromMine.entries()) {
      const { x, y, width, height } = seats[index];
      setPixels(seat.element, { x, y, width, height });
    }
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width && height && this.seats.length) this.arrange(width, height);
  }
}
