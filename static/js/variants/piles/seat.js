// One seat of the piles game: a face-up pile towards the middle, and an animal that holds the face-down one.

import { element, setText, unspoken } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { HandSeat, Pile } from "../../table/hands/seat.js";
import { describeSeat } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */

export class PilesSeat extends HandSeat {
  up = new Pile("pile-up");
  #status = unspoken(element("span", "seat-status"));

  /** @param {number} number */
  constructor(number) {
    super(number);
    this.up.element.append(this.#status);
    this.element.append(this.up.element);
  }

  /**
   * @param {Frame | null} frame
   * @param {Setting} setting
   * @param {{leads: boolean, marked: boolean}} look
   */
  draw(frame, setting, { leads, marked }) {
    const [{ number }, { players, deck }] = [this, setting];
    const { up, top } = frame?.table.seats[number] ?? { up: 0, top: null };
    this.drawHand(frame, setting, leads);
    this.up.draw(up, top, deck, marked);
    setText(this.#status, frame?.state.out.includes(number) ? gettext("Out") : "");
    setText(this.summary, frame ? describeSeat(frame, number, setting) : players[number].name);
  }
}
