// The seat of a player who holds cards: an animal with its face-down pile.

import { cardBack, cardFace } from "../../lib/cards.js";
import { classes, element, icon, setText, show, unspoken } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { Seat } from "../seat.js";
import { headStart, seconds } from "../sentences.js";

/** @import { Deck, Frame, Setting } from "../types.js" */

/** A stack of cards that looks as thick as it is. */
export class Pile {
  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    this.top = element("div", "pile-top");
    this.count = element("span", "pile-count");
    this.element = unspoken(element("div", `pile ${kind}`, this.top, this.count));
  }

  /**
   * @param {number} size
   * @param {string | null} card The face on top; without one the pile lies face down.
   * @param {Deck} deck
   * @param {boolean} marked
   */
  draw(size, card, deck, marked) {
    const depth = [0, 1, 4, 12].filter((least) => size > least).length;
    this.element.className = classes(`pile ${this.kind} depth-${depth}`, { paired: marked && size });
    show(this.top, size ? `${card} ${deck}` : "", () => (size ? [card ? cardFace(card, deck) : cardBack()] : []));
    setText(this.count, size ? String(size) : "");
  }
}

/** @type {(kind: string, title: string, ...children: (Node | string)[]) => HTMLElement} */
function badge(kind, title, ...children) {
  const made = element("span", `seat-badge ${kind}`, ...children);
  made.title = title;
  return made;
}

export class HandSeat extends Seat {
  down = new Pile("pile-down");
  #badges = element("div", "seat-badges");

  /** @param {number} number */
  constructor(number) {
    super(number);
    this.animal.after(this.down.element, this.#badges);
  }

  /** @type {(frame: Frame | null, setting: Setting, leads: boolean) => void} */
  drawHand(frame, setting, leads) {
    const [{ number }, { deck, junior }] = [this, setting];
    const dealer = !junior && frame?.state.dealer === number;
    const handicap = junior ? 0 : (frame?.state.handicaps[number] ?? 0);

    this.drawPlayer(frame, setting, { leads, turn: frame?.table.turn === number });
    this.down.draw(frame?.table.seats[number].down ?? 0, null, deck, false);
    show(this.#badges, `${dealer} ${handicap}`, () => [
      ...(handicap ? [badge("handicap", headStart(handicap), seconds(handicap))] : []),
      ...(dealer ? [badge("dealer", gettext("Dealer"), icon("cards"))] : []),
    ]);
  }
}
