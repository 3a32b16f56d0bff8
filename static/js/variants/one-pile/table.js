// The table of One pile: the newest card, and beside it the one before, on the pile.

import { classes, element, show, unspoken } from "../../lib/dom.js";
import { pieces } from "../../lib/i18n.js";
import { faceOf, nameElement } from "../../table/decks/faces.js";
import { CARD_HEIGHT } from "../../table/measures.js";
import { ring } from "../../table/ring.js";
import { leaderOf } from "../../table/seat.js";
import { Table } from "../../table/table.js";
import { prepareMotion } from "./motion.js";
import { OnePileSeat } from "./seat.js";
import { describePile } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */

export const MOST_EDGES = 6;
// With room for the pile's corners.
const MIDDLE = [2.08, CARD_HEIGHT + 0.08];

/** @extends {Table<OnePileSeat>} */
export class OnePileTable extends Table {
  /** The card before, and the newest. */
  places = ["older", "newest"].map((name) => {
    const top = element("div", "pile-top");
    return { name, top, element: unspoken(element("div", "", top)) };
  });
  /** The edges of the cards underneath. No frame counts them, so they gather only while the flips are watched. */
  heap = element("div", "pile-heap");
  #summary = element("span", "visually-hidden");

  /**
   * @param {HTMLElement} container
   * @param {Partial<Setting>} setting
   */
  constructor(container, setting) {
    super(container, "one-pile", OnePileSeat);
    this.places[0].element.prepend(this.heap);
    this.middle.append(this.#summary, ...this.places.map((place) => place.element));
    this.set(setting);
  }

  /** @type {Table["draw"]} */
  draw(frame, how) {
    const before = this.frame;
    const grows = frame?.table.pile.length === 2 && before?.table.pile.length === 2;
    if (!grows || frame.seq !== before.seq + 1) this.heap.replaceChildren();
    else if (frame.event.type === "flipped" && this.heap.children.length < MOST_EDGES)
      this.heap.append(element("i", ""));
    super.draw(frame, how);
  }

  paint() {
    const { frame, setting, marked } = this;
    const leader = leaderOf(frame?.state.stars ?? []);
    for (const [number, seat] of this.seats.entries()) seat.draw(frame, setting, number === leader);
    const cards = [null, null, ...(frame?.table.pile ?? [])].slice(-2);
    for (const [index, place] of this.places.entries()) {
      const card = cards[index];
      const empty = card === null;
      place.element.className = classes(`pile pile-up ${place.name}`, { "depth-0": empty, paired: marked && !empty });
      show(place.top, JSON.stringify(card), () => (empty ? [] : [faceOf(card, setting.matchDeck)]));
    }
    const sentence = frame ? describePile(frame, setting) : "";
    const names = (frame?.table.pile ?? []).map((card) => nameElement(card, setting.matchDeck));
    // Each name is spoken in its own language.
    show(this.#summary, sentence, () => pieces(sentence).map((part, at) => (at % 2 ? names[(at - 1) / 2] : part)));
  }

  /** @type {(width: number, height: number) => void} */
  arrange(width, height) {
    this.place(ring(width, height, this.seats.length, MIDDLE));
  }

  /** @type {(before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
  prepare(before, frame, lingerMs) {
    return before && prepareMotion(this, before, frame, lingerMs);
  }
}
