// A player at the table, in any game: an animal and its name. It touches the page only where something changed.

import { calm, classes, element, icon, show, unspoken } from "../lib/dom.js";
import { mascot } from "../lib/mascot.js";

/** @import { Frame, Setting } from "./types.js" */

const REACTION_MS = 1500;
/** The drawing has its own hop and shake. This is how much it swells or shrinks meanwhile. */
const SIZES = { triumph: 1.2, cheer: 1, wince: 0.92 };

/** @type {(scores: number[]) => number} The one seat that is ahead, or -1. */
export function leaderOf(scores) {
  const most = Math.max(0, ...scores);
  return most && scores.indexOf(most) === scores.lastIndexOf(most) ? scores.indexOf(most) : -1;
}

export class Seat {
  animal = element("div", "seat-animal");
  plate = element("div", "seat-plate");
  /** Empty here. A page may put a short-lived note in it, over the name plate and never over a card. */
  note = element("div", "seat-note");
  perch = unspoken(element("div", "seat-perch", this.animal, this.plate, this.note));
  summary = element("span", "visually-hidden");
  element = element("li", "seat", this.summary, this.perch);

  #restingMood = "";
  /** @type {{mood: string, animation: Animation} | null} */
  #reaction = null;

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.element.dataset.seat = String(number);
  }

  /**
   * @param {Frame | null} frame
   * @param {Setting} setting
   * @param {{leads: boolean, turn?: boolean}} standing
   */
  drawPlayer(frame, { players, mine }, { leads, turn }) {
    const { number } = this;
    const player = players[number];
    const ending = frame?.outcome;
    const out = Boolean(frame?.state.out.includes(number));
    const bot = player.bot || Boolean(frame?.state.left.includes(number));
    const away = Boolean(player.away) && !bot;
    const winner = Boolean(ending?.winners.includes(number));
    const crowned = ending ? winner : leads;

    const flags = { mine: mine.includes(number), turn: turn && !ending, out, away, winner, crowned };
    this.element.className = classes(`seat seat-${number}`, flags);
    show(this.animal, `${bot} ${player.animal}`, () => [mascot(number, { ...player, bot }), icon("crown")]);
    show(this.plate, `${away} ${player.name}`, () => [
      element("bdi", "seat-name", player.name),
      ...(away ? [icon("away")] : player.ghost ? [icon("ghost")] : []),
    ]);
    this.#restingMood = winner ? "triumph" : away || out || frame?.state.paused ? "doze" : "";
    this.#drawMood();
  }

  /**
   * This goes by time and not by frames, or the frame of a hidden call would show by ending it.
   * @param {keyof typeof SIZES} mood
   */
  react(mood) {
    this.settle();
    const transform = [1, SIZES[mood], SIZES[mood], 1].map((size) => `scale(${size})`);
    const keyframes = calm.matches ? {} : { transform, offset: [0, 0.08, 0.88, 1] };
    const animation = this.animal.animate(keyframes, REACTION_MS);
    animation.onfinish = () => this.settle();
    this.#reaction = { mood, animation };
    this.#drawMood();
  }

  settle() {
    this.#reaction?.animation.cancel();
    this.#reaction = null;
    this.#drawMood();
  }

  #drawMood() {
    const mood = this.#reaction?.mood ?? this.#restingMood;
    this.animal.classList.toggle("triumph", mood === "triumph");
    const { dataset } = this.animal.querySelector("svg") ?? {};
    if (dataset && mood) dataset.mood = mood === "triumph" ? "cheer" : mood;
    else delete dataset?.mood;
  }
}
