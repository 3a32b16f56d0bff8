// One seat on the table: two piles and a name plate. It touches the page only where something changed.

import { cardBack, cardFace } from "../cards.js";
import { gettext } from "../i18n.js";
import { icon } from "../icons.js";
import { classes, element, setText, show } from "./dom.js";
import { mascot } from "./mascot.js";
import { outcomeOf } from "./outcome.js";
import { describeSeat, headStart, seconds } from "./sentences.js";

/** @import { Deck, Frame, Player } from "./types.js" */

/** A stack of cards that looks as thick as it is. */
export class Pile {
  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    this.top = element("div", "pile-top");
    this.count = element("span", "pile-count");
    this.element = element("div", `pile ${kind}`, this.top, this.count);
    this.element.setAttribute("aria-hidden", "true");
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

export class Seat {
  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.down = new Pile("pile-down");
    this.up = new Pile("pile-up");
    this.badges = element("div", "seat-badges");
    this.status = element("span", "seat-status");
    this.plate = element("div", "seat-plate");
    this.summary = element("span", "visually-hidden");
    /** Empty here. A page may put a short-lived note in it, over the name plate and never over a card. */
    this.note = element("div", "seat-note");
    const pictured = [this.badges, this.status, this.plate, this.note];
    for (const part of pictured) part.setAttribute("aria-hidden", "true");
    this.element = element("li", "seat", this.summary, this.down.element, this.up.element, ...pictured);
    this.element.dataset.seat = String(number);
  }

  /**
   * @param {Frame | null} frame
   * @param {Player} player
   * @param {{deck: Deck, mine: boolean, marked: boolean}} look
   */
  draw(frame, player, { deck, mine, marked }) {
    const { number } = this;
    const { down, up, top } = frame?.table.seats[number] ?? { down: 0, up: 0, top: null };
    const ending = frame && outcomeOf(frame);
    const out = Boolean(frame?.state.out.includes(number));
    const bot = player.bot || Boolean(frame?.state.left.includes(number));
    const away = Boolean(player.away) && !bot;
    const winner = Boolean(ending?.winners.includes(number));
    const dealer = frame?.state.dealer === number;
    const handicap = frame?.state.handicaps[number] ?? 0;
    const turn = !ending && frame?.table.turn === number;

    this.element.className = classes(`seat seat-${number}`, { mine, turn, out, away, winner });
    this.down.draw(down, null, deck, false);
    this.up.draw(up, top, deck, marked);
    setText(this.status, out ? gettext("Out") : "");
    setText(this.summary, frame ? describeSeat(frame, number, player, deck) : player.name);
    show(this.plate, `${bot} ${away} ${winner} ${player.animal} ${player.name}`, () => [
      mascot(number, { ...player, bot }),
      element("bdi", "seat-name", player.name),
      ...(winner ? [icon("crown")] : away ? [icon("away")] : []),
    ]);
    show(this.badges, `${dealer} ${handicap}`, () => [
      ...(dealer ? [badge("dealer", gettext("Dealer"), icon("cards"), element("span", "", gettext("Dealer")))] : []),
      ...(handicap ? [badge("handicap", headStart(handicap), icon("heart"), seconds(handicap))] : []),
    ]);
  }
}
