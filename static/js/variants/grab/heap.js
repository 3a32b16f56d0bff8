// The pile in the middle. How a card lies follows from its depth alone: so it says nothing about a pair, stays put as
// the pile grows, and is the same in a replay.

import { cardFace } from "../../lib/cards.js";
import { classes, element, setText, show, unspoken } from "../../lib/dom.js";
import { CARD_HEIGHT } from "../../table/measures.js";

/** @import { Deck, Frame } from "../../table/types.js" */

/** In card widths. At this pitch, two cards that lean towards each other still show whole. */
const PITCH = 1.11;
const [MOST_TILT_DEG, TALLEST] = [4.5, 32];

/** @type {(shown: number) => number[]} With room for the corners that stick out. */
export const heapSize = (shown) => [shown * PITCH + 0.3, CARD_HEIGHT + 0.62];

/** @type {(depth: number, step: number) => number} From -1 to 1. An irrational step keeps neighbours apart. */
const scatter = (depth, step) => ((depth * step + 0.3) % 1) * 2 - 1;

/** @type {(target: HTMLElement, across: number, down: number, degrees: number) => void} In card widths. */
function lay({ style }, across, down, degrees) {
  style.transform = `translate(${across * 100}%, ${(down / CARD_HEIGHT) * 100}%) rotate(${degrees}deg)`;
}

/** @type {(height: number) => number[]} The higher a card lies, the further up and to the right. */
function lean(height) {
  const share = Math.min(height, TALLEST) / TALLEST;
  return [0.16 * share ** 2 - 0.06, 0.06 - 0.3 * share];
}

/** @type {(height: number, shown: number, isBuried: boolean) => HTMLElement} */
function coveredCard(height, shown, isBuried) {
  const [card, [across, down]] = [element("i", classes("heap-card", { buried: isBuried })), lean(height)];
  const reach = (shown - 1) * PITCH * 0.42;
  lay(card, across + scatter(height, 0.618) * reach, down + 0.13, scatter(height, 0.414) * 24);
  return card;
}

export class Heap {
  #covered = element("div", "heap-covered");
  #count = element("span", "heap-count");
  /** The cards that show whole, the newest last. @type {{top: HTMLElement, place: HTMLElement}[]} */
  tops = [];
  #shown = element("div", "");
  element = unspoken(element("div", "heap", this.#covered, this.#shown, this.#count));

  /** @type {(frame: Frame | null, shown: number, deck: Deck, paired: string[]) => void} */
  draw(frame, shown, deck, paired) {
    const [{ size, top }, buried] = [frame?.table.middle ?? { size: 0, top: [] }, frame?.state.buried ?? 0];
    show(this.#shown, String(shown), () => {
      this.tops = Array.from({ length: shown }, () => {
        const top = element("div", "pile-top");
        return { top, place: element("div", "", top) };
      });
      return this.tops.map(({ place }) => place);
    });
    const covered = Math.min(TALLEST, size - top.length);
    show(this.#covered, `${covered} ${buried} ${shown}`, () =>
      Array.from({ length: covered }, (_, height) => coveredCard(height, shown, height < buried)),
    );
    const [across, down] = lean(size);
    for (const [index, { top: face, place }] of this.tops.entries()) {
      const [card, depth] = [top[top.length - shown + index], size - buried - shown + index];
      place.className = classes("pile pile-up", { "depth-0": !card, paired: paired.includes(card) });
      const [x, tilt] = [across + (index - (shown - 1) / 2) * PITCH, card ? scatter(depth, 0.618) : 0];
      lay(place, x, down + tilt * 0.03, tilt * MOST_TILT_DEG);
      show(face, `${card} ${deck}`, () => (card ? [cardFace(card, deck)] : []));
    }
    setText(this.#count, size > top.length ? String(size) : "");
  }
}
