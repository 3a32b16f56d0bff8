// Sounds, made on the spot so that none has to be fetched. Every flip sounds the same: the ear learns nothing early.

import { recall, remember } from "../lib/remembered.js";

/** @import { Frame } from "./types.js" */
/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let hiss = null;
let elsewhere = false;
let over = false;

// The longest tune, with time to spare.
const RINGS_OUT_MS = 2500;

export const isMuted = () => recall("muted") === "yes";

export const isSilent = () => elsewhere || isMuted();

/** @param {boolean} muted */
export const setMuted = (muted) => remember("muted", muted ? "yes" : "no");

/** @param {boolean} yes Another tab is making this match's sounds. */
export function playElsewhere(yes) {
  elsewhere = yes;
  if (audio) updateAudio();
}

/** The match has ended. */
export function endSound() {
  setTimeout(() => {
    over = true;
    updateAudio();
  }, RINGS_OUT_MS);
}

/**
 * Runs the audio device only while there may be something to hear, since it drains a battery even in silence. Browsers
 * allow sound only after a touch or a key, so this is called on each of them.
 */
export async function updateAudio() {
  if (over || isSilent()) return audio?.suspend().catch(() => {});
  if (!("AudioContext" in globalThis)) return;
  audio ??= new AudioContext();
  await audio.resume().catch(() => {});
}

// Another tab may have muted this one.
addEventListener("storage", () => audio && updateAudio());

/** @type {(audio: AudioContext, source: AudioScheduledSourceNode, last: AudioNode, note: number[]) => void} */
function ring(audio, source, last, [delay, length, volume]) {
  const start = audio.currentTime + delay;
  const fade = audio.createGain();
  fade.gain.setValueAtTime(0.001, start);
  fade.gain.exponentialRampToValueAtTime(volume, start + 0.006);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  last.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/** A note of `hertz`, which may slide to another. Times are in seconds. */
function tone(hertz = 440, delay = 0, length = 0.2, volume = 0.2, slideTo = hertz) {
  if (!audio) return;
  const voice = new OscillatorNode(audio, { type: "triangle" });
  voice.frequency.setValueAtTime(hertz, audio.currentTime + delay);
  voice.frequency.exponentialRampToValueAtTime(slideTo, audio.currentTime + delay + length);
  ring(audio, voice, voice, [delay, length, volume]);
}

/** Card on card. */
function swish(hertz = 2400, delay = 0, length = 0.08, volume = 0.45) {
  if (!audio) return;
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    hiss.getChannelData(0).set(Array.from({ length: hiss.length }, () => Math.random() * 2 - 1));
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
  ring(audio, source, source.connect(filter), [delay, length, volume]);
}

/** @type {(notes: number[], step: number, length: number) => void} */
function tune(notes, step, length) {
  for (const [index, hertz] of notes.entries()) tone(hertz, index * step, length);
}

/** @param {number} cards */
function riffle(cards) {
  for (let card = 0; card < cards; card++) swish(2000 + 60 * card, card * 0.05, 0.05, 0.3);
}

const SOUNDS = {
  tick: () => tone(660, 0, 0.12),
  deal: () => riffle(14),
  flip: () => swish(),
  turn: () => tone(880, 0.12, 0.16, 0.07),
  press: () => swish(700, 0, 0.12, 0.9),
  mine: () => tune([523, 659, 784, 1047], 0.07, 0.3),
  star: () => tune([659, 988], 0.08, 0.3),
  missed: () => tone(523, 0, 0.3, 0.08, 440),
  theirs: () => tune([392, 523], 0.09, 0.22),
  tie: () => tune([587, 587], 0.14, 0.2),
  late: () => tone(440, 0.2, 0.14, 0.1, 370),
  oops: () => tone(240, 0, 0.4, 0.3, 130),
  pay: () => swish(1200, 0.12, 0.2),
  out: () => tune([392, 330, 262], 0.16, 0.3),
  pop: () => tone(500, 0, 0.1, 0.1, 900),
  victory: () => tune([523, 523, 523, 659, 784, 659, 784, 1047, 1319], 0.12, 0.5),
  finish: () => tune([392, 523, 659, 784], 0.15, 0.45),
};

/** @type {Partial<Record<Sound, number[]>>} */
const VIBRATIONS = { press: [15], mine: [30, 40, 60], oops: [160], victory: [60, 60, 60, 60, 200] };

/** @param {Sound} name */
export function play(name) {
  if (isSilent()) return;
  // A sleeping context would keep the notes, and play them all when it wakes.
  if (audio?.state === "running") SOUNDS[name]();
  const vibration = VIBRATIONS[name];
  // @ts-expect-error newer: without either, nothing vibrates
  if (vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(vibration);
}

/**
 * Other people's calls make no sound: a right one would give the pair away, and so would a wrong word.
 * @param {Frame} frame
 * @param {number[]} mine
 * @param {Sound | undefined} gamesOwn
 */
export function playFor({ event, outcome }, mine, gamesOwn) {
  const own = "seat" in event && mine.includes(event.seat);
  if (gamesOwn) play(gamesOwn);
  else if (event.type === "dealt") play("deal");
  else if (event.type === "flipped") play("flip");
  else if (event.type === "out" && own) play("out");
  else if (outcome) play(outcome.winners.some((seat) => mine.includes(seat)) ? "victory" : "finish");
  else if (event.type === "called" && own && event.verdict !== "right")
    play(event.verdict === "late" ? "late" : "oops");
}
