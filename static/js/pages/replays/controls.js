// The buttons, the scrubber and the keys.

import { element, find, findAll, icon, setLabel, setText, show } from "../../lib/dom.js";
import { fill, gettext, pgettext } from "../../lib/i18n.js";
import { placed } from "../../table/replay/parts.js";
import { clock } from "../../table/sentences.js";
import { drawMarks } from "./marks.js";

/** @import { Playhead } from "./playhead.js" */
/** @import { Reel } from "../../table/replay/reel.js" */
/** @typedef {keyof Playhead["targets"]} Target */

/** @type {Record<string, Target>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "start", End: "end" };
/** @type {Record<string, Target>} */
const SHIFTED_KEYS = { ArrowLeft: "raceBack", ArrowRight: "raceOn" };
/** Elsewhere these scroll the page. @type {Record<string, Target>} */
const LIST_KEYS = { ArrowUp: "back", ArrowDown: "on" };

/** @type {(reel: Reel, playhead: Playhead) => (sentence: string) => void} */
export function setUpControls(reel, playhead) {
  const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
  const [play, buttons] = [find("#play"), findAll("[data-go]")];
  drawMarks(/** @type {Element} */ (document.getElementById("marks")), find("#mark-key"), reel);
  play.addEventListener("click", () => playhead.toggle());
  for (const button of buttons) {
    button.addEventListener("click", () => playhead.seek(playhead.targets[targetOf(button)]));
    // A click leaves the focus alone, so that Space still means "play" after it.
    button.addEventListener("mousedown", (press) => press.preventDefault());
  }
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
  speed.addEventListener("change", () => {
    playhead.speed = Number(speed.value);
  });
  document.addEventListener("keydown", (press) => {
    const focus = /** @type {Element} */ (press.target);
    if (press.altKey || press.ctrlKey || press.metaKey || focus.matches("[readonly]")) return;
    const inList = Boolean(focus.closest("#events"));
    const target = press.shiftKey ? SHIFTED_KEYS[press.key] : (KEYS[press.key] ?? (inList && LIST_KEYS[press.key]));
    const toggles = press.key === " " && (inList || !focus.matches("button, summary, [type=checkbox]"));
    if (!target && !toggles) return;
    press.preventDefault();
    // The list of speeds keeps the up and down keys. Some browsers let it act on the others too, prevented or not.
    if (focus instanceof HTMLSelectElement) focus.blur();
    if (target) playhead.seek(playhead.targets[target]);
    else if (!press.repeat) playhead.toggle();
  });

  return (sentence) => {
    const { seq, place, playing, targets } = playhead;
    const { length, durationMs } = reel;
    const time = clock(reel.timeOf(seq));
    scrubber.valueAsNumber = seq;
    placed(scrubber, 0, (seq - 1) / (length - 1));
    const spoken = fill(gettext("%(time)s, step %(number)s of %(count)s."), { time, number: seq, count: length });
    for (const slider of [scrubber, find("#chart")]) {
      slider.setAttribute("aria-valuenow", String(seq));
      setLabel(slider, "aria-valuetext", playing ? time : `${spoken} ${sentence}`);
    }
    setText(find("#clock"), `${time} / ${clock(durationMs)}`);
    // Not `disabled`, which would drop the keyboard's focus.
    for (const button of buttons) button.setAttribute("aria-disabled", String(targets[targetOf(button)] === place));
    const label = playing ? gettext("Pause") : pgettext("replay", "Play");
    play.title = label;
    show(play, label, () => [icon(playing ? "pause" : "play"), element("span", "visually-hidden", label)]);
  };
}

/** @type {(button: HTMLElement) => Target} */
const targetOf = (button) => /** @type {Target} */ (button.dataset.go);
