// The table's voice. Only the device's own voices speak, because any other would send the words to another site. Nothing
// depends on it: whatever it says is also shown.

import { find } from "../../lib/dom.js";
import { flattened, gettext } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/remembered.js";
import { isSilent } from "../../table/sounds.js";
import { ordinaryVoice } from "./ordinary-voice.js";

/** @type {SpeechSynthesis | undefined} Some Android browsers have none. */
const speech = globalThis.speechSynthesis;
const language = document.documentElement.lang;
/** @type {SpeechSynthesisVoice[]} */
let voices = [];
let woken = false;

export const voiceIsOn = () => recall("voice") !== "off";

/** @param {boolean} on */
export function setVoice(on) {
  remember("voice", on ? "on" : "off");
  hush();
}

/** A page cannot see a screen reader, but it can see one being used. Whoever has chosen keeps their choice. */
export function yieldToScreenReader() {
  if (!recall("voice")) setVoice(false);
}

export function hush() {
  if (speech?.speaking || speech?.pending) speech.cancel();
}

/** @type {(words: string, lang?: string) => boolean} Whether there was a voice. Another language's would teach them wrong. */
export const say = (words, lang) => utter(words, voiceFor(lang || language));

/** The word is English in every language, so an English voice will do. */
export const saySnap = () => utter(gettext("Snap!"), snapVoice());

const snapVoice = () => voiceFor(language) ?? voiceFor("en");

/** @type {(wanted: string) => SpeechSynthesisVoice | undefined} */
const voiceFor = (wanted) => ordinaryVoice(voices, wanted, navigator.languages);

/** @type {(words: string, voice: SpeechSynthesisVoice | undefined) => boolean} */
function utter(words, voice) {
  if (!voice || !voiceIsOn() || isSilent()) return false;
  // Words that waited their turn would name a card that has gone.
  hush();
  speech?.speak(
    Object.assign(new SpeechSynthesisUtterance(flattened(words)), { voice, lang: voice.lang, pitch: 1.15 }),
  );
  return true;
}

function findVoices() {
  voices = speech?.getVoices().filter((voice) => voice.localService) ?? [];
  find("#voice-choice").hidden = !snapVoice();
}

/** iOS speaks only after it has once been asked to in a tap, and before version 16 tells nobody of new voices. */
function wake() {
  if (woken) return;
  findVoices();
  woken = Boolean(speech?.speaking) || utter("", snapVoice());
}

findVoices();
speech?.addEventListener?.("voiceschanged", findVoices);
for (const gesture of ["touchend", "click"]) addEventListener(gesture, wake);
addEventListener("pagehide", hush);
