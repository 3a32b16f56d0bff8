// What lies over the cards in a countdown or a pause, so that nobody studies them while the clock stands still.

import { element, find, findAll, setText, show, showWhen } from "../../lib/dom.js";
import { fill, gettext, isolated, ngettext } from "../../lib/i18n.js";
import { mascot } from "../../lib/mascot.js";
import { play } from "../../table/sounds.js";
import { speak } from "./commentary.js";
import { say } from "./voice.js";

/** @import { Options, Player, Room } from "../../table/types.js" */

export class Veil {
  #element = find("#veil");
  #number = find("#countdown");
  // A class's table has none.
  #resume = /** @type {HTMLButtonElement | null} */ (document.querySelector("#resume"));
  #countdownEnds = 0;
  #resumeFrom = 0;
  #timer = 0;
  #words = "";
  #taught = false;
  /** @type {string | null | undefined} */
  #reason;

  /** @param {Room} room Its waits are counted from now. */
  setWaits({ countdown_ms, pause, you, class: classCode }) {
    const now = performance.now();
    this.#countdownEnds = countdown_ms === null ? 0 : now + countdown_ms;
    this.#resumeFrom = pause && !you.paused ? now + pause.resume_in_ms : 0;
    const by = pause?.by;
    const who = by
      ? fill(gettext("%(name)s paused the match."), { name: isolated(by) })
      : gettext("Waiting for the players.");
    const count = you.pauses_left ?? 0;
    const left = fill(ngettext("You have %(count)s pause left.", "You have %(count)s pauses left.", count), { count });
    const sentences = you.paused
      ? [gettext("You paused the match."), you.pauses_left !== null && left]
      : [who, pause?.held && gettext("It goes on when they are ready.")];
    const inClass = classCode && by && gettext("The whole class is paused.");
    setText(find("#paused-by"), inClass || sentences.filter(Boolean).join(" "));
  }

  /** @type {(lesson: HTMLElement, words: string, aloud: boolean) => void} The rule, for the countdown. */
  teach(lesson, words, aloud) {
    this.#words = aloud ? words : "";
    find("#lesson").replaceChildren(lesson);
    setText(find("#lesson-words"), words);
  }

  /** @type {(options: Options, draw: (card: string) => Element) => void} What else counts as a pair in this match. */
  teachMore(options, draw) {
    const rules = findAll("#also li");
    for (const rule of rules) {
      const { option, cards = "" } = rule.dataset;
      rule.hidden = !options[/** @type {keyof Options} */ (option)];
      find("span", rule).replaceChildren(...(rule.hidden ? [] : cards.split(" ").map(draw)));
    }
    this.#element.classList.toggle(
      "has-more",
      rules.some((rule) => !rule.hidden),
    );
  }

  /** @type {(mine: number[], players: Player[]) => void} Which animal is whose, on this device. */
  introduce(mine, players) {
    show(find("#who"), JSON.stringify(mine.map((seat) => [seat, players[seat]])), () =>
      mine.map((seat) => {
        const words = mine.length > 1 ? players[seat].name : gettext("This is you");
        return element("li", "", mascot(seat, players[seat]), element("span", "", words));
      }),
    );
  }

  /** @param {"countdown" | "pause" | null} reason */
  draw(reason) {
    if (reason === this.#reason) return;
    this.#reason = reason;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#element.hidden = !reason;
    find("#table").classList.toggle("veiled", Boolean(reason));
    showWhen(this.#element, { paused: reason === "pause" });
    if (hadFocus && reason !== "pause") find("#play").focus();
    clearInterval(this.#timer);
    if (!reason) return setText(this.#number, "");
    this.#timer = setInterval(() => this.#tick(), 100);
    this.#tick();
  }

  #tick() {
    const secondsUntil = (/** @type {number} */ time) => Math.max(0, Math.ceil((time - performance.now()) / 1000));
    const wait = secondsUntil(this.#resumeFrom);
    if (this.#resume) {
      this.#resume.disabled = wait > 0;
      setText(find("#resume-wait"), wait ? `(${wait})` : "");
    }
    const count = this.#countdownEnds ? String(Math.max(1, secondsUntil(this.#countdownEnds))) : "";
    if (count === this.#number.textContent) return;
    this.#number.textContent = count;
    if (!count) return;
    play("tick");
    speak(count);
    // A browser may still be finding its voices at the first count.
    if (this.#words && Number(count) > 1) this.#taught ||= say(this.#words);
  }
}
