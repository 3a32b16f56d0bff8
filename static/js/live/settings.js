// The choices that this device remembers: sound, voice, deck, emoji, seating and keys.

import { cardFace, chooseDeck, chosenDeck } from "../cards.js";
import { gettext, isolated } from "../i18n.js";
import { remember } from "../remembered.js";
import { element, setText } from "../table/dom.js";
import { isMuted, setMuted, play as sound, updateAudio } from "../table/sounds.js";
import { emojiShown } from "./emoji.js";
import { bind, keyLabel, learnLayout, resetKeys } from "./keys.js";
import { menu, openMenu } from "./menu.js";
import { sideBySide } from "./pads.js";
import { find, findAll, showWhen } from "./parts.js";
import { hush, setVoice, voiceIsOn } from "./voice.js";

/** @import { Deck } from "../table/types.js" */
/** @import { Play } from "./play.js" */

const KEPT_FOR_THE_BROWSER = /^(Tab|Escape|CapsLock|ContextMenu|(Control|Alt|Meta|F\d).*|)$/;

export class Settings {
  #decks = /** @type {HTMLInputElement[]} */ (findAll("[name=deck]"));
  #usualDeck;
  #onChange;
  /** The job that the next key is for. */
  #choosing = "";

  /**
   * @param {Deck} usualDeck
   * @param {() => Play | null} playing
   * @param {() => void} onChange
   */
  constructor(usualDeck, playing, onChange) {
    this.#usualDeck = usualDeck;
    this.#onChange = onChange;
    for (const sample of findAll("[data-sample]")) sample.append(cardFace("2H", deckOf(sample.dataset.sample)));
    for (const input of this.#decks) this.#on(input, "change", () => chooseDeck(deckOf(input.value)));
    this.#on(find("#mute"), "click", () => {
      setMuted(!isMuted());
      hush();
      updateAudio().then(() => sound("pop"));
    });
    this.#on(find("#voice"), "change", () => setVoice(!voiceIsOn()));
    this.#on(find("#show-emoji"), "change", () => remember("emoji", emojiShown() ? "off" : "on"));
    this.#on(find("#side-by-side"), "change", () => remember("side-by-side", sideBySide() ? "no" : "yes"));
    this.#on(find("#reset-keys"), "click", resetKeys);
    this.#on(find("#menu-opener"), "click", () => {
      this.#listKeys(playing());
      openMenu();
    });
    find("#read-out").addEventListener("click", () => playing()?.readOut());
    menu.addEventListener("keydown", (event) => this.#takeKey(event));
    this.#on(menu, "close", () => {
      this.#choosing = "";
    });
    learnLayout().then(onChange);
    this.#draw();
  }

  /** @type {(target: HTMLElement, type: string, change: () => void) => void} */
  #on(target, type, change) {
    target.addEventListener(type, () => {
      change();
      this.#draw();
      this.#onChange();
    });
  }

  #draw() {
    for (const input of this.#decks) input.checked = input.value === chosenDeck(this.#usualDeck);
    find("#mute").setAttribute("aria-pressed", String(isMuted()));
    showWhen(document, { muted: isMuted() });
    /** @type {HTMLInputElement} */ (find("#voice")).checked = voiceIsOn();
    /** @type {HTMLInputElement} */ (find("#show-emoji")).checked = emojiShown();
    /** @type {HTMLInputElement} */ (find("#side-by-side")).checked = sideBySide();
    for (const key of findAll("[data-job]")) {
      const job = key.dataset.job ?? "";
      setText(key, job === this.#choosing ? gettext("Press a key…") : keyLabel(job));
    }
  }

  /** @param {Play | null} play */
  #listKeys(play) {
    const pads = play?.controls.pads ?? [];
    const own = pads.flatMap((pad) =>
      pad.jobs.map((job) => {
        const name = isolated(pad.element.getAttribute("aria-label") ?? "");
        const action = find(`[data-action=${job.split(".")[1]}] .pad-label`, pad.element).textContent;
        return [job, pads.length > 1 ? `${name}: ${action}` : `${action}`];
      }),
    );
    const jobs = [...own, ["all.pause", gettext("Pause")], ["all.read", gettext("Read the table aloud")]];
    find("#keys").replaceChildren(
      ...jobs.map(([job, label]) => {
        const key = element("kbd", "");
        key.dataset.job = job;
        const button = element("button", "menu-key", element("span", "", label), key);
        this.#on(button, "click", () => {
          this.#choosing = job;
          button.focus();
        });
        return button;
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (!this.#choosing || event.repeat) return;
    if (event.code !== "Tab") event.preventDefault();
    if (!KEPT_FOR_THE_BROWSER.test(event.code)) bind(this.#choosing, event);
    this.#choosing = "";
    this.#draw();
    this.#onChange();
  }
}

/** @type {(name: string | undefined) => Deck} */
const deckOf = (name) => (name === "pictures" ? "pictures" : "classic");
