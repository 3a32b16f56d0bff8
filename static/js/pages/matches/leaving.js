// The menu's form for leaving a match: who goes, and what that will do.

import { find, setText, show } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @import { Room } from "../../table/types.js" */

export class Leaving {
  #who = /** @type {HTMLSelectElement} */ (find("#leavers"));
  #explain = () => {};
  #wouldStay = false;
  /** Whoever gives up stays for the result, and a device stays while somebody plays on it. */
  staysHere = false;

  constructor() {
    this.#who.addEventListener("change", () => this.#explain());
    // Noted as the form is sent, since the room may change before the answer comes.
    find("#give-up").addEventListener("formdata", () => {
      this.staysHere = this.#wouldStay;
    });
  }

  /**
   * @param {Room} room
   * @param {number[]} mine
   * @param {number[]} out
   */
  draw({ seats }, mine, out) {
    const own = seats.filter((seat) => mine.includes(seat.number));
    show(this.#who, JSON.stringify(own.map(({ occupant, name }) => [occupant, name])), () => [
      ...(own.length > 1 ? own : []).map(({ name, occupant }) =>
        Object.assign(new Option(name, String(occupant)), { translate: false }),
      ),
      new Option(gettext("Everybody on this device"), ""),
    ]);
    this.#explain = () => {
      const going = own.filter((seat) => !this.#who.value || this.#who.value === String(seat.occupant));
      const others = seats.filter((seat) => !seat.left && !out.includes(seat.number) && !going.includes(seat));
      const isOut = going.every((seat) => out.includes(seat.number));
      const ends = !isOut && others.length < 2 && !others[0]?.bot;
      this.#wouldStay = ends || going.length < own.length;
      let sentence = gettext("A bot will play on for you, and you cannot come back.");
      if (isOut) sentence = gettext("You are out, so you keep your place.");
      if (ends) sentence = gettext("You give up, and the match ends now.");
      setText(find("#leaving-means"), sentence);
    };
    this.#explain();
  }
}
