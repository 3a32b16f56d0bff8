// Cards in flight. They are copies, in a layer under the face-up piles, and a flip clears them all: so motion can
// neither hide a face nor leave a stale one on the table. Every flip moves alike, whether or not it makes a pair.

import { cardBack, cardFace } from "../cards.js";
import { element } from "./dom.js";

/** @import { Pile } from "./seat.js" */
/** @import { Table } from "./table.js" */
/** @import { Frame } from "./types.js" */
/** @typedef {{x: number, y: number, width: number}} Spot */

const FLIGHT_MS = 380;
const EASE = "cubic-bezier(0.5, 0, 0.2, 1)";
const DEALT_CARDS = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  #table;
  #air;
  /** @type {Set<Animation>} */
  #running = new Set();

  /**
   * @param {Table} table
   * @param {HTMLElement} air
   */
  constructor(table, air) {
    this.#table = table;
    this.#air = air;
  }

  stop() {
    for (const animation of this.#running) animation.cancel();
    this.#running.clear();
    this.#air.replaceChildren();
  }

  /**
   * Note where things lie before a frame is drawn. Call the result once it has been.
   * @param {Frame | null} before
   * @param {Frame} frame
   * @param {number} lingerMs
   * @returns {(() => void) | null}
   */
  prepare(before, frame, lingerMs) {
    const { event } = frame;
    const { seats, pot } = this.#table;
    if (event.type === "flipped") this.stop();
    // A hidden tab runs no animations, and would play them all at once on its return.
    if (document.hidden) return null;
    if (before && (event.type === "won" || event.type === "tied")) {
      const prize = this.#prize(before, frame);
      return () => {
        this.#collect(prize, event.type === "won" ? seats[event.seat].down : pot, lingerMs);
        if (event.type === "won") this.#cheer(seats[event.seat].down, event.cards.length, lingerMs);
      };
    }
    if (calm.matches) return null;
    switch (event.type) {
      case "dealt":
        return () => this.#deal(event.dealer);
      case "flipped":
        return () => this.#land(seats[event.seat].up);
      case "recycled":
        return () => this.#bump(seats[event.seat].down, 0);
      case "paid":
        return () => this.#pay(seats[event.seat].down, seats[event.to].down);
      default:
        return null;
    }
  }

  /** @type {(before: Frame, frame: Frame) => {card: string, size: number, spot: Spot}[]} */
  #prize(before, { race }) {
    const { seats, pot } = this.#table;
    const piles = (race?.piles ?? []).map((seat) => {
      const { top, up } = before.table.seats[seat];
      return { top, size: up, pile: seats[seat].up };
    });
    if (race?.pot) piles.push({ ...before.table.pot, pile: pot });
    return piles.flatMap(({ top, size, pile }) => (top ? [{ card: top, size, spot: this.#spot(pile) }] : []));
  }

  /** @type {(prize: {card: string, size: number, spot: Spot}[], taker: Pile, lingerMs: number) => void} */
  #collect(prize, taker, lingerMs) {
    const to = this.#spot(taker);
    for (const { card, size, spot } of prize) {
      const face = element("div", "paired", cardFace(card, this.#table.deck));
      if (calm.matches) {
        this.#fly(face, spot, spot, lingerMs);
        continue;
      }
      for (let under = Math.min(size - 1, 3); under > 0; under--)
        this.#fly(cardBack(), spot, to, lingerMs + 55 * under);
      this.#fly(face, spot, to, lingerMs);
    }
    if (!calm.matches) this.#bump(taker, lingerMs + FLIGHT_MS);
  }

  /** @type {(winner: Pile, cards: number, lingerMs: number) => void} A burst on the pile that the cards go to. */
  #cheer(winner, cards, lingerMs) {
    const { x, y, width } = this.#spot(winner);
    const burst = this.#air.appendChild(element("div", "table-burst", `+${cards}`));
    const place = `translate(${x + width / 2}px, ${y + width * 0.55}px) rotate(-8deg)`;
    burst.style.transform = place;
    const transform = [0.3, 1.15, 1, 1, 0].map((size) => `${place} scale(${size})`);
    const keyframes = calm.matches ? {} : { transform, offset: [0, 0.1, 0.2, 0.88, 1] };
    const shown = this.#run(burst, keyframes, { duration: lingerMs + FLIGHT_MS * 1.5 });
    shown.addEventListener("finish", () => burst.remove());
  }

  /** @param {number} dealer */
  #deal(dealer) {
    const { seats, element: felt } = this.#table;
    const spots = seats.map((seat) => this.#spot(seat.down));
    const { width } = spots[0];
    const from = { x: (felt.clientWidth - width) / 2, y: (felt.clientHeight - width * 1.4) / 2, width };
    for (let card = DEALT_CARDS - 1; card >= 0; card--) {
      this.#fly(cardBack(), from, spots[(dealer + 1 + card) % seats.length], card * 22);
    }
    for (const { down } of seats) this.#run(down.element, { opacity: [0, 0, 1] }, { duration: FLIGHT_MS * 1.6 });
  }

  /**
   * The face is whole and in its place in the first picture. It only settles.
   * @param {Pile} pile
   */
  #land(pile) {
    const transform = ["translate(-6%, -2%) rotate(-5deg)", "none"];
    this.#run(pile.top, { transform }, { duration: 170, easing: "ease-out" });
  }

  /** @type {(payer: Pile, receiver: Pile) => void} */
  #pay(payer, receiver) {
    const transform = [0, -5, 5, -3, 0].map((angle) => `rotate(${angle}deg)`);
    this.#run(payer.element, { transform }, { duration: 300 });
    this.#fly(cardBack(), this.#spot(payer), this.#spot(receiver), 120);
    this.#bump(receiver, 120 + FLIGHT_MS);
  }

  /** @type {(pile: Pile, delay: number) => void} */
  #bump(pile, delay) {
    this.#run(pile.element, { transform: ["none", "scale(1.09)", "none"] }, { duration: 240, delay });
  }

  /** @type {(card: Element, from: Spot, to: Spot, delay: number) => void} */
  #fly(card, from, to, delay) {
    const flyer = element("div", "table-flyer", card);
    flyer.style.width = `${from.width}px`;
    this.#air.append(flyer);
    const transform = [from, to].map(({ x, y, width }) => `translate(${x}px, ${y}px) scale(${width / from.width})`);
    const flight = this.#run(flyer, { transform }, { duration: FLIGHT_MS, delay, easing: EASE, fill: "both" });
    flight.addEventListener("finish", () => flyer.remove());
  }

  /** @type {(target: Element, keyframes: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) => Animation} */
  #run(target, keyframes, timing) {
    const animation = target.animate(keyframes, timing);
    this.#running.add(animation);
    animation.addEventListener("finish", () => this.#running.delete(animation));
    return animation;
  }

  /** @type {(pile: Pile) => Spot} */
  #spot(pile) {
    const [box, origin] = [pile.element.getBoundingClientRect(), this.#air.getBoundingClientRect()];
    return { x: box.x - origin.x, y: box.y - origin.y, width: box.width };
  }
}
