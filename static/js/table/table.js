// Draws frames, for live play and for replays. What is on screen depends on the frame alone, so any frame can follow
// any other, and no rule of the game lives here. Motion is decoration on top of a table that is already right.

import { gettext } from "../i18n.js";
import { element, setText } from "./dom.js";
import { layouts } from "./layout.js";
import { Motion } from "./motion.js";
import { Pile, Seat } from "./seat.js";
import { describePot } from "./sentences.js";

/** @import { Layout } from "./layout.js" */
/** @import { Deck, Frame, Options, Pair, Player } from "./types.js" */

/**
 * @typedef {object} Setting
 * @property {Player[]} players In seat order.
 * @property {number[]} mine The first of them is drawn nearest.
 * @property {Deck} deck
 */

/**
 * Pictures for Junior, also when its time limit or its ranks have been changed.
 * @param {Pick<Options, "mode" | "even">} options
 * @returns {Deck}
 */
export const usualDeck = ({ mode, even }) => (mode === "slap" && even ? "pictures" : "classic");

export class Table {
  /** @type {Seat[]} */
  seats = [];
  /** @type {Frame | null} */
  frame = null;
  pot = new Pile("pile-up");
  /** Where the pot lies. */
  middle = element("div", "table-middle");

  /** @type {Setting} */
  #setting = { players: [], mine: [], deck: "classic" };
  /** @type {Pair | null} */
  #marked = null;
  /** @type {ReturnType<typeof layouts> | null} */
  #layouts = null;
  /** @type {Layout | null} */
  #placed = null;
  #ring = element("ol", "table-seats");
  #potSummary = element("span", "visually-hidden");
  #motion;

  /**
   * @param {HTMLElement} container Needs a size of its own, which the table fills and follows.
   * @param {Partial<Setting>} setting
   */
  constructor(container, setting) {
    const label = element("span", "table-pot-label", gettext("Pot"));
    label.setAttribute("aria-hidden", "true");
    this.middle.append(this.#potSummary, this.pot.element, label);
    const air = element("div", "table-air");
    air.setAttribute("aria-hidden", "true");
    this.element = element("div", "table", this.#ring, this.middle, air);
    container.append(this.element);
    this.#motion = new Motion(this, air);
    this.set(setting);
    new ResizeObserver(() => {
      this.#motion.stop();
      this.#measure();
    }).observe(this.element);
  }

  get deck() {
    return this.#setting.deck;
  }

  /**
   * Change the players, my seats or the deck.
   * @param {Partial<Setting>} changes
   */
  set(changes) {
    const nearest = this.#setting.mine[0];
    const { players, mine } = Object.assign(this.#setting, changes);
    if (players.length !== this.seats.length || mine[0] !== nearest) {
      this.seats = players.map((_, number) => new Seat(number));
      this.#ring.replaceChildren(...this.seats.map((seat) => seat.element));
      this.#measure();
    }
    this.#paint();
  }

  /**
   * @param {Frame | null} frame `null` is the table before the deal.
   * @param {object} [how]
   * @param {boolean} [how.animate] Move the cards, if this frame directly follows the one on screen.
   * @param {Pair | null} [how.marked] Piles to mark as paired. A frame's `race` will do.
   * @param {number} [how.lingerMs] How long a race's cards stay, marked, before they fly.
   */
  draw(frame, { animate = false, marked = null, lingerMs = 450 } = {}) {
    const before = this.frame;
    const follows = animate && frame && frame.seq === (before?.seq ?? 0) + 1;
    if (!follows) this.#motion.stop();
    const play = follows ? this.#motion.prepare(before, frame, lingerMs) : null;
    this.frame = frame;
    this.#marked = marked;
    this.#paint();
    play?.();
  }

  #paint() {
    const { players, mine, deck } = this.#setting;
    for (const seat of this.seats) {
      const marked = Boolean(this.#marked?.piles.includes(seat.number));
      seat.draw(this.frame, players[seat.number], { deck, mine: mine.includes(seat.number), marked });
    }
    const { size, top } = this.frame?.table.pot ?? { size: 0, top: null };
    this.pot.draw(size, top, deck, Boolean(this.#marked?.pot));
    this.middle.className = size ? "table-middle has-pot" : "table-middle";
    setText(this.#potSummary, this.frame ? describePot(this.frame, deck) : "");
    this.#place();
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.#layouts = width && height && this.seats.length > 1 ? layouts(width, height, this.seats.length) : null;
    this.#place();
  }

  #place() {
    const layout = this.frame?.table.pot.size ? this.#layouts?.withPot : this.#layouts?.withoutPot;
    if (!layout || layout === this.#placed) return;
    this.#placed = layout;
    this.element.dataset.shape = layout.shape;
    this.element.dataset.middle = layout.middle ? "yes" : "no";
    this.element.dataset.size = layout.card < 80 ? "small" : "large";
    const { margin, card, plate, width, height } = layout;
    setPixels(this.element, { margin, card, plate, width, height });
    const count = this.seats.length;
    const nearest = this.#setting.mine[0] ?? 0;
    for (const seat of this.seats) {
      const [x, y] = layout.seats[(seat.number - nearest + count) % count];
      setPixels(seat.element, { x, y });
    }
    const [x, y] = layout.middle ?? [0, 0];
    setPixels(this.middle, { x, y });
  }
}

/**
 * @param {HTMLElement} target
 * @param {Record<string, number>} lengths
 */
function setPixels(target, lengths) {
  for (const [name, length] of Object.entries(lengths)) target.style.setProperty(`--${name}`, `${length}px`);
}
