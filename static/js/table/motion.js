// Things in flight. They are copies, in a layer under the face-up cards, and a flip clears them all: so motion can
// neither hide a face nor leave a stale one on the table.

import { calm, element, unspoken } from "../lib/dom.js";

/** @import { Box } from "./measures.js" */

export const FLIGHT_MS = 380;
const EASE = "cubic-bezier(0.5, 0, 0.2, 1)";
const SPARKS = 12;

export class Motion {
  air = unspoken(element("div", "table-air"));
  /** Each with what clears up after it. @type {Map<Animation, () => void>} */
  #running = new Map();

  stop() {
    for (const [animation, clearUp] of this.#running) {
      animation.cancel();
      clearUp();
    }
    this.#running.clear();
  }

  /**
   * With reduced motion it takes as long, and nothing moves.
   * @param {Element} target
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   * @param {() => void} [clearUp]
   */
  run(target, keyframes, timing, clearUp) {
    if (calm.matches && !clearUp) return;
    const animation = target.animate(calm.matches ? {} : keyframes, timing);
    this.#running.set(animation, clearUp ?? (() => {}));
    animation.addEventListener("finish", () => this.#running.delete(animation) && clearUp?.());
  }

  /**
   * Lay something over a box for as long as it is animated.
   * @type {(thing: Element, box: Box, keyframes: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) => void}
   */
  float(thing, { x, y, width, height }, keyframes, timing) {
    const flyer = this.air.appendChild(element("div", "table-flyer", thing));
    flyer.classList.toggle("low", Boolean(flyer.querySelector(".card")));
    Object.assign(flyer.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    this.run(flyer, keyframes, { fill: "both", ...timing }, () => flyer.remove());
  }

  /** @type {(card: Element, from: Box, to: Box, delay: number) => void} */
  fly(card, from, to, delay) {
    const transform = ["none", `${towards(from, to)} scale(${to.width / from.width})`];
    this.float(card, from, { transform }, { duration: FLIGHT_MS, delay, easing: EASE });
  }

  /** @type {(text: string, box: Box, duration: number) => void} A comic-book bang. */
  burst(text, box, duration) {
    const bang = element("div", "table-burst", text);
    bang.style.fontSize = `${box.width / Math.max(2.7, text.length * 0.82)}px`;
    const transform = [0.3, 1.2, 1, 1, 0].map((size) => `scale(${size})`);
    this.float(bang, box, { transform, offset: [0, 0.1, 0.2, 0.88, 1] }, { duration });
  }

  /** @type {(from: Box, delay: number) => void} */
  sparkle(from, delay) {
    if (calm.matches) return;
    for (let spark = 0; spark < SPARKS; spark++) {
      const [angle, reach] = [(spark * 2 * Math.PI) / SPARKS, from.width * (spark % 2 ? 0.8 : 1.1)];
      const far = `translate(${Math.sin(angle) * reach}px, ${Math.cos(angle) * reach}px) rotate(140deg)`;
      const keyframes = { transform: ["scale(0)", far, `${far} scale(0)`], offset: [0, 0.8, 1] };
      const scrap = element("div", `table-spark seat-${spark}`);
      this.float(scrap, within(from, 6 + from.width * 0.06, 4 + from.width * 0.035), keyframes, {
        duration: 700,
        delay,
        easing: "ease-out",
      });
    }
  }

  /** @type {(target: Element, delay: number, size?: number) => void} */
  bump(target, delay, size = 1.25) {
    this.run(target, { transform: ["none", `scale(${size})`, "none"] }, { duration: 200, delay });
  }

  /** @type {(target: Element) => Box} */
  boxOf(target) {
    const [{ x, y, width, height }, origin] = [target.getBoundingClientRect(), this.air.getBoundingClientRect()];
    return { x: x - origin.x, y: y - origin.y, width, height };
  }
}

/** @type {(box: Box, width: number, height?: number) => Box} Another size round the same centre. */
export function within(box, width, height = width) {
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/** @type {(from: Box, to: Box) => string} The transform from centre to centre. */
export function towards(from, to) {
  const [start, end] = [within(from, 0), within(to, 0)];
  return `translate(${end.x - start.x}px, ${end.y - start.y}px)`;
}
