// The table of the game with a pile for each player.

import { element, setPixels, setText, unspoken } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Pile } from "../../table/hands/seat.js";
import { leaderOf } from "../../table/seat.js";
import { Table } from "../../table/table.js";
import { layout } from "./layout.js";
import { prepareMotion } from "./motion.js";
import { PilesSeat } from "./seat.js";
import { describePot } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */

/** @extends {Table<PilesSeat>} */
export class PilesTable extends Table {
  pot = new Pile("pile-up");
  #potSummary = element("span", "visually-hidden");
  #potPlace = element("div", "table-middle", this.#potSummary, this.pot.element);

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
  }

  /** @type {(width: number, height: number) => void} */
  arrange(width, height) {
    const chosen = layout(width, height, this.seats.length);
    this.place(chosen);
    for (const [index, seat] of this.seatsFromMine.entries()) seat.element.dataset.side = chosen.seats[index].side;
    setPixels(this.#potPlace, { x: chosen.pot.x, y: chosen.pot.y, card: chosen.pot.width });
  }

  /** @type {(before: Frame | null, frame: Frame, lingerMs: number) => (() => void) | null} */
  prepare(before, frame, lingerMs) {
    return prepareMotion(this, before, frame, lingerMs);
  }
}
