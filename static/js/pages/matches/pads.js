// The buttons: one pad for each player on this device. They answer on pointer-down, and each finger has its own event.

import { classes, copyOf, find, findAll, setLabel, setText, show, showWhen } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { mascot } from "../../lib/mascot.js";
import { recall } from "../../lib/remembered.js";
import { keyLabel } from "./keys.js";
import { yieldToScreenReader } from "./voice.js";

/** @import { Player } from "../../table/types.js" */
/** @typedef {(seat: number, action: string, timeStamp: number) => void} OnPress */

const PRESSED_MS = 130;

// Clockwise, like the seats.
const CORNERS = [
  [],
  ["near-left"],
  ["near-left", "far-right"],
  ["near-left", "far-left", "near-right"],
  ["near-left", "far-left", "far-right", "near-right"],
];

/** People lie a tablet flat and sit round it, but share a keyboard side by side. */
export function sideBySide() {
  return (recall("side-by-side") ?? (matchMedia("(pointer: coarse)").matches ? "no" : "yes")) === "yes";
}

/** @type {(button: HTMLElement, yes: boolean) => void} Not `disabled`, which would drop the keyboard's focus. */
function disable(button, yes) {
  if (button.getAttribute("aria-disabled") !== String(yes)) button.setAttribute("aria-disabled", String(yes));
}

export class Pad {
  element = copyOf("#pad-template");
  #buttons = findAll("[data-action]", this.element);
  #name = "";

  /**
   * @param {number} seat
   * @param {number} index Among the players on this device.
   * @param {number} count How many of them there are.
   * @param {OnPress} onPress
   */
  constructor(seat, index, count, onPress) {
    this.seat = seat;
    this.index = index;
    this.count = count;
    this.element.dataset.seat = String(seat);
    for (const button of this.#buttons) {
      const action = button.dataset.action ?? "";
      button.addEventListener("pointerdown", (event) => event.button === 0 && onPress(seat, action, event.timeStamp));
      // Screen readers and switches click without a pointer.
      button.addEventListener("click", (event) => {
        if (event.detail !== 0) return;
        yieldToScreenReader();
        onPress(seat, action, event.timeStamp);
      });
    }
  }

  /** The key jobs of the buttons that this table has. */
  get jobs() {
    return this.#buttons.filter((button) => !button.hidden).map((button) => this.#job(button));
  }

  /**
   * @param {Player} player
   * @param {{flip: boolean, pot: boolean}} buttons
   */
  label(player, buttons) {
    const { seat, index, count } = this;
    const abreast = sideBySide();
    const corners = abreast && count === 2 ? ["near-left", "near-right"] : CORNERS[count];
    const row = corners[index].split("-")[0];
    this.element.className = classes(`pad seat-${seat} ${corners[index]}`, {
      "no-flip": !buttons.flip,
      turned: row === "far" && !abreast,
      alone: corners.filter((corner) => corner.startsWith(row)).length === 1,
    });
    setLabel(this.element, "aria-label", player.name);
    show(find(".pad-mascot", this.element), `${seat} ${player.animal}`, () => [mascot(seat, player)]);
    this.#name = player.name;
    showWhen(this.element, { shared: count > 1, ...buttons });
    for (const button of this.#buttons) setText(find("kbd", button), keyLabel(this.#job(button)));
  }

  /** @param {{live: boolean, turn: boolean, urgent: boolean, asked: boolean, heard: boolean, pot: boolean}} state */
  draw({ live, turn, urgent, asked, heard, pot }) {
    const [flip, snap, snapPot] = this.#buttons;
    disable(flip, !live || !turn);
    flip.classList.toggle("beckons", live && turn && !asked);
    flip.classList.toggle("urgent", urgent);
    flip.classList.toggle("held", live && turn && asked);
    for (const call of [snap, snapPot]) disable(call, !live);
    snap.classList.toggle("heard", heard);
    this.element.classList.toggle("no-pot", !pot);
    // The pad faces its player, which the line under the table cannot do for everybody.
    const prompted = live && turn && urgent && !asked;
    const name = this.#name;
    this.element.classList.toggle("prompted", prompted);
    setText(find(".pad-words", this.element), prompted ? fill(gettext("%(name)s, flip!"), { name }) : name);
  }

  /** @param {string} action */
  sink(action) {
    const button = find(`[data-action=${action}]`, this.element);
    button.classList.add("pressed");
    setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
  }

  /** @param {HTMLElement} button */
  #job(button) {
    return `${this.count > 1 ? this.index : "solo"}.${button.dataset.action}`;
  }
}
