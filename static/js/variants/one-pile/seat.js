// One seat of One pile: an animal and its stars.

import { element, icon, setText } from "../../lib/dom.js";
import { Seat } from "../../table/seat.js";
import { describeSeat } from "./sentences.js";

/** @import { Frame, Setting } from "../../table/types.js" */

export class OnePileSeat extends Seat {
  count = element("span", "seat-count");
  stars = element("div", "seat-stars", icon("star"), this.count);

  /** @param {number} number */
  constructor(number) {
    super(number);
    this.animal.after(this.stars);
  }

  /** @type {(frame: Frame | null, setting: Setting, leads: boolean) => void} */
  draw(frame, setting, leads) {
    const { number } = this;
    this.drawPlayer(frame, setting, { leads });
    setText(this.count, String(frame?.state.stars[number] ?? 0));
    setText(this.summary, frame ? describeSeat(frame, number, setting) : setting.players[number].name);
  }
}
