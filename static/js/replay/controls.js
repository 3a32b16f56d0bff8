// The buttons, the scrubber and the keys.

import { fill, gettext } from "../i18n.js";
import { icon } from "../icons.js";
import { find, findAll } from "../live/parts.js";
import { element, setLabel, setText, show } from "../table/dom.js";
import { drawMarks } from "./marks.js";
import { clock, placed } from "./parts.js";

/** @import { Playhead } from "./playhead.js" */
/** @import { Reel } from "./reel.js" */
/** @typedef {keyof Playhead["targets"]} Target */

/** @type {Record<string, Target>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "start", End: "end" };
/** @type {Record<string, Target>} */
const SHIFTED_KEYS = { ArrowLeft: "raceBack", ArrowRight: "raceOn" };
/** Elsewhere these scroll the page. @type {Record<string, Target>} */
const LIST_KEYS = { ArrowUp: "back", ArrowDown: "on" };

export class Controls {
  #reel;
  #playhead;
  #scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
  #play = find("#play");
  #buttons = findAll("[data-go]");

  /**
   * @param {Reel} reel
   * @param {Playhead} playhead
   */
  constructor(reel, playhead) {
    this.#reel = reel;
    this.#playhead = playhead;
    drawMarks(/** @type {Element} */ (document.getElementById("marks")), find("#mark-key"), reel);
    this.#play.addEventListener("click", () => playhead.toggle());
    for (const button of this.#buttons) {
      button.addEventListener("click", () => playhead.seek(playhead.targets[targetOf(button)]));
      // A click leaves the focus alone, so that Space still means "play" after it.
      button.addEventListener("mousedown", (press) => press.preventDefault());
    }
    this.#scrubber.addEventListener("input", () => playhead.seek(this.#scrubber.valueAsNumber));
    const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
    speed.addEventListener("change", () => {
      playhead.speed = Number(speed.value);
    });
    document.addEventListener("keydown", (press) => this.#pressed(press));
  }

  /** @param {string} sentence */
  draw(sentence) {
    const { seq, playing, targets } = this.#playhead;
    const { length, durationMs } = this.#reel;
    const time = clock(this.#reel.timeOf(seq));
    this.#scrubber.valueAsNumber = seq;
    placed(this.#scrubber, 0, (seq - 1) / (length - 1));
    const spoken = fill(gettext("%(time)s, step %(number)s of %(count)s."), { time, number: seq, count: length });
    for (const slider of [this.#scrubber, find("#chart")]) {
      slider.setAttribute("aria-valuenow", String(seq));
      setLabel(slider, "aria-valuetext", playing ? time : `${spoken} ${sentence}`);
    }
    setText(find("#clock"), `${time} / ${clock(durationMs)}`);
    // Not `disabled`, which would drop the keyboard's focus.
    for (const button of this.#buttons) button.setAttribute("aria-disabled", String(targets[targetOf(button)] === seq));
    const label = playing ? gettext("Pause") : gettext("Play");
    this.#play.title = label;
    show(this.#play, label, () => [icon(playing ? "pause" : "play"), element("span", "visually-hidden", label)]);
  }

  /** @param {KeyboardEvent} press */
  #pressed(press) {
    const focus = /** @type {Element} */ (press.target);
    if (press.altKey || press.ctrlKey || press.metaKey || focus.matches("#link")) return;
    const inList = Boolean(focus.closest("#events"));
    const target = press.shiftKey ? SHIFTED_KEYS[press.key] : (KEYS[press.key] ?? (inList && LIST_KEYS[press.key]));
    const toggles = press.key === " " && (inList || !focus.matches("button, [type=checkbox]"));
    if (!target && !toggles) return;
    press.preventDefault();
    // The list of speeds keeps the up and down keys. Some browsers let it act on the others too, prevented or not.
    if (focus instanceof HTMLSelectElement) focus.blur();
    if (target) this.#playhead.seek(this.#playhead.targets[target]);
    else if (!press.repeat) this.#playhead.toggle();
  }
}

/** @type {(button: HTMLElement) => Target} */
const targetOf = (button) => /** @type {Target} */ (button.dataset.go);
