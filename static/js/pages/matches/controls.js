// From fingers and keys to presses. Whether a press may be sent is for play.js to say.

import { find } from "../../lib/dom.js";
import { jobOf } from "./keys.js";
import { Pad } from "./pads.js";

/** @import { OnPress } from "./pads.js" */

export class Controls {
  /** @type {Pad[]} */
  pads = [];
  #stage = find("#play");
  #onPress;
  #commands;
  /** Focus that came by Tab means "press this button". Focus left behind by a tap must not swallow a Snap. */
  #tabbed = false;
  #swallowed = "";

  /**
   * @param {OnPress} onPress
   * @param {Record<string, () => void>} commands By key job.
   */
  constructor(onPress, commands) {
    this.#onPress = onPress;
    this.#commands = commands;
    addEventListener("keydown", (event) => this.#key(event));
    // Some browsers click the focused button when the space bar comes up, whatever became of it going down.
    addEventListener("keyup", (event) => event.code === this.#swallowed && event.preventDefault());
    addEventListener("pointerdown", () => {
      this.#tabbed = false;
    });
    const table = find("#table");
    table.addEventListener("pointerdown", (event) => this.#touchTable(event));
    for (const area of [table, find("#pads")]) {
      area.addEventListener("contextmenu", (event) => event.preventDefault());
      // Safari zooms on a double tap in spite of touch-action.
      area.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    }
  }

  /** @param {number[]} mine */
  seat(mine) {
    if (String(mine) === String(this.pads.map((pad) => pad.seat))) return;
    this.pads = mine.map((seat, index) => new Pad(seat, index, mine.length, this.#onPress));
    find("#pads").replaceChildren(...this.pads.map((pad) => pad.element));
    this.#stage.classList.toggle("shared", mine.length > 1);
    this.#stage.classList.toggle("solo", mine.length === 1);
  }

  /** @param {PointerEvent} event As on a kitchen table: my own face-down pile flips, and the face-up cards take a slap. */
  #touchTable({ target, button, timeStamp }) {
    if (button !== 0 || !(target instanceof Element)) return;
    const seat = target.closest(".mine .pile-down")?.closest("li")?.dataset.seat;
    if (seat) this.#onPress(Number(seat), "flip", timeStamp);
    else if (target.closest(".slappable :is(.slap-target, .pile-up)"))
      this.#onPress(this.pads[0].seat, "snap", timeStamp);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Tab") this.#tabbed = true;
    this.#stage.classList.add("has-keyboard");
    this.#swallowed = "";
    if (this.#stage.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest("dialog[open]")) return;
    const deed = this.#deedOf(event, target);
    if (!deed) return;
    event.preventDefault();
    this.#swallowed = event.code;
    if (!event.repeat) deed();
  }

  /** @type {(event: KeyboardEvent, target: HTMLElement) => (() => void) | undefined} */
  #deedOf({ code, timeStamp }, target) {
    if (this.#tabbed && ["Space", "Enter"].includes(code) && target.matches("button, a")) {
      const { action } = target.dataset;
      const pad = this.pads.find(({ element }) => element.contains(target));
      return pad && action ? () => this.#onPress(pad.seat, action, timeStamp) : undefined;
    }
    for (const pad of this.pads) {
      const job = jobOf(code, pad.jobs);
      if (job) return () => this.#onPress(pad.seat, job.split(".")[1], timeStamp);
    }
    return this.#commands[jobOf(code, Object.keys(this.#commands)) ?? ""];
  }
}
