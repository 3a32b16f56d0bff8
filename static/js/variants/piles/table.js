// The table of the game with a pile for each player.

import { element, setPixels, setText, unspoken } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { leaderOf } from "../../table/seat.js";
import { Table } from "../../table/table.js";
import { layout } from "./layout.js";
import { prepareMotion } from "./motion.js";
import { Pile, PilesSeat } from "./seat.js";
import { describePot } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */
/** @import { Layout } from "./layout.js" */

/** @extends {Table<PilesSeat>} */
export class PilesTable extends Table {
  pot = new Pile("pile-up");
  #potSummary = element("span", "visually-hidden");
  #potPlace = element("div", "table-middle", this.#potSummary, this.pot.element);
  /** Without a pot and with one: the cards make room only while there is one. @type {Layout[]} */
  #layouts = [];
  /** @type {Layout | null} */
  #placed = null;

  /**
   * @param {HTMLElement} container
   * @param {Partial<Setting>} setting
   */
  constructor(container, setting) {
    super(container, "piles", PilesSeat);
    this.#potPlace.append(unspoken(element("span", "table-pot-label", gettext("Pot"))));
    this.element.append(this.#potPlace);
    this.set(setting);
  }

  paint() {
    const { frame, setting, marked, deck } = this;
    const leader = leaderOf(frame?.table.seats.map(({ down, up }) => down + up) ?? []);
    for (const [number, seat] of this.seats.entries()) {
      seat.draw(frame, setting, { leads: number === leader, marked: Boolean(marked?.piles?.includes(number)) });
    }
    const { size, top } = frame?.table.pot ?? { size: 0, top: null };
    this.pot.draw(size, top, deck, Boolean(marked?.pot));
    this.#potPlace.className = size ? "table-middle has-pot" : "table-middle";
    setText(this.#potSummary, frame ? describePot(frame, deck) : "");
    this.#makeRoom();
  }

  /** @type {(width: number, height: number) => void} */
  arrange(width, height) {
    this.#layouts = [false, true].map((withPot) => layout(width, height, this.seats.length, withPot));
    this.#makeRoom();
  }

  /** @type {(before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
  prepare(before, frame, lingerMs) {
    return prepareMotion(this, before, frame, lingerMs);
  }

  #makeRoom() {
    const chosen = this.#layouts[this.frame?.table.pot.size ? 1 : 0];
    if (chosen?.seats.length !== this.seats.length || chosen === this.#placed) return;
    this.#placed = chosen;
    this.place(chosen);
    for (const [index, seat] of this.seatsFromMine.entries()) seat.element.dataset.side = chosen.seats[index].side;
    setPixels(this.#potPlace, { x: chosen.pot?.x ?? 0, y: chosen.pot?.y ?? 0 });
  }
}
