// The table of Grab the pile: one heap, and the animals round it, each holding its cards.

import { element, setText } from "../../lib/dom.js";
import { HandSeat } from "../../table/hands/seat.js";
import { ring } from "../../table/ring.js";
import { leaderOf } from "../../table/seat.js";
import { Table } from "../../table/table.js";
import { Heap, heapSize } from "./heap.js";
import { prepareMotion } from "./motion.js";
import { describePile, describeSeat } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */

/** @extends {Table<HandSeat>} */
export class GrabTable extends Table {
  heap = new Heap();
  #summary = element("span", "visually-hidden");

  /**
   * @param {HTMLElement} container
   * @param {Partial<Setting>} setting
   */
  constructor(container, setting) {
    super(container, "grab", HandSeat);
    this.middle.append(this.#summary, this.heap.element);
    this.set(setting);
  }

  get #shown() {
    return this.setting.options?.sandwich ? 3 : 2;
  }

  paint() {
    const { frame, setting, deck } = this;
    const leader = leaderOf(frame?.table.seats.map(({ down }) => down) ?? []);
    for (const [number, seat] of this.seats.entries()) {
      seat.drawHand(frame, setting, number === leader);
      setText(seat.summary, frame ? describeSeat(frame, number, setting) : setting.players[number].name);
    }
    this.heap.draw(frame, this.#shown, deck, this.marked?.cards ?? []);
    setText(this.#summary, frame ? describePile(frame, deck) : "");
  }

  /** The faces give, since a transform holds each place askew. */
  thump() {
    for (const { top } of this.heap.tops) this.motion.bump(top, 0, 0.94);
  }

  /** @type {(width: number, height: number) => void} */
  arrange(width, height) {
    this.place(ring(width, height, this.seats.length, heapSize(this.#shown)));
  }

  /** @type {(before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
  prepare(before, frame, lingerMs) {
    return prepareMotion(this, before, frame, lingerMs);
  }
}
