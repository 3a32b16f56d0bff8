// The menu, and the choices that this device remembers: sound, voice, deck, emoji, seating and keys.

import { cardFace, chooseDeck, chosenDeck, deckOf } from "../../lib/cards.js";
import { closeDialog, openDialog } from "../../lib/dialog.js";
import { element, find, findAll, setText, showWhen } from "../../lib/dom.js";
import { gettext, isolated } from "../../lib/i18n.js";
import { remember } from "../../lib/remembered.js";
import { isMuted, setMuted, play as sound, updateAudio } from "../../table/sounds.js";
import { emojiShown } from "./emoji.js";
import { bind, keyLabel, learnLayout, resetKeys } from "./keys.js";
import { sideBySide } from "./pads.js";
import { hush, setVoice, voiceIsOn } from "./voice.js";

/** @import { Deck } from "../../table/types.js" */
/** @import { Play } from "./play.js" */

const KEPT_FOR_THE_BROWSER = /^(Tab|Escape|CapsLock|ContextMenu|(Control|Alt|Meta|F\d).*|)$/;

const menu = /** @type {HTMLDialogElement} */ (find("#menu"));

export const closeMenu = () => closeDialog(menu);

/** @type {(usualDeck: () => Deck, playing: () => Play | null) => () => void} Gives a way to follow the usual deck. */
export function setUpMenu(usualDeck, playing) {
  const decks = /** @type {HTMLInputElement[]} */ (findAll(".decks input"));
  /** The job that the next key is for. */
  let choosing = "";

  function showDeck() {
    for (const input of decks) input.checked = input.value === chosenDeck(usualDeck());
  }

  function draw() {
    showDeck();
    find("#mute").setAttribute("aria-pressed", String(isMuted()));
    showWhen(document, { muted: isMuted() });
    /** @type {HTMLInputElement} */ (find("#voice")).checked = voiceIsOn();
    /** @type {HTMLInputElement} */ (find("#show-emoji")).checked = emojiShown();
    /** @type {HTMLInputElement} */ (find("#side-by-side")).checked = sideBySide();
    for (const key of findAll("[data-job]")) {
      const job = key.dataset.job ?? "";
      setText(key, job === choosing ? gettext("Press a key…") : keyLabel(job));
    }
    playing()?.restyle();
  }

  /** @type {(target: HTMLElement, type: string, change: () => void) => void} */
  function on(target, type, change) {
    target.addEventListener(type, () => {
      change();
      draw();
    });
  }

  function listKeys() {
    const pads = playing()?.controls.pads ?? [];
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
        on(button, "click", () => {
          choosing = job;
          button.focus();
        });
        return button;
      }),
    );
  }

  for (const sample of findAll("[data-sample]")) sample.append(cardFace("2H", deckOf(sample.dataset.sample)));
  for (const input of decks) on(input, "change", () => chooseDeck(deckOf(input.value)));
  on(find("#mute"), "click", () => {
    setMuted(!isMuted());
    hush();
    updateAudio().then(() => sound("pop"));
  });
  on(find("#voice"), "change", () => setVoice(!voiceIsOn()));
  on(find("#show-emoji"), "change", () => remember("emoji", emojiShown() ? "off" : "on"));
  on(find("#side-by-side"), "change", () => remember("side-by-side", sideBySide() ? "no" : "yes"));
  on(find("#reset-keys"), "click", resetKeys);
  on(find("#menu-opener"), "click", () => {
    listKeys();
    openDialog(menu, find("#menu-opener"));
  });
  find("#menu-closer").addEventListener("click", closeMenu);
  find("#read-out").addEventListener("click", () => playing()?.readOut());
  on(menu, "close", () => {
    choosing = "";
  });
  menu.addEventListener("keydown", (event) => {
    if (!choosing || event.repeat) return;
    if (event.code !== "Tab") event.preventDefault();
    if (!KEPT_FOR_THE_BROWSER.test(event.code)) bind(choosing, event);
    choosing = "";
    draw();
  });
  learnLayout().then(draw);
  draw();
  return showDeck;
}
