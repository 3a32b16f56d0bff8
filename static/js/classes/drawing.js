// What the console, the projector and a child's page all draw.

import { fill, gettext } from "../i18n.js";
import { find } from "../live/parts.js";
import { drawAnimals } from "../site/animals.js";
import { classes, element, show } from "../table/dom.js";

/** @import { ClassState } from "../table/types.js" */

export const firstState = () => JSON.parse(find("#state").textContent ?? "");

/** @param {ClassState} state The facts for `showWhen`. */
export const factsOf = ({ status, paused, locked }) => ({
  waiting: status === "waiting",
  playing: status === "playing",
  ended: status === "ended",
  paused,
  locked,
});

/** @param {ClassState} state */
export const roundOf = ({ round, rounds }) => fill(gettext("Round %(round)s of %(rounds)s"), { round, rounds });

/** @param {ClassState} state A dot for each round. */
export function drawRounds(state) {
  const [holder, playing] = [find("#rounds"), state.status === "playing" ? state.round : 0];
  holder.setAttribute("aria-label", roundOf({ ...state, round: state.round || 1 }));
  show(holder, `${state.round} ${state.rounds} ${playing}`, () =>
    Array.from({ length: state.rounds }, (_, index) =>
      element("i", classes("", { done: index < state.round, now: index + 1 === playing })),
    ),
  );
}

/**
 * @param {HTMLElement} holder An `.animal`.
 * @param {string} animal
 * @param {string} mood
 */
export function drawAnimal(holder, animal, mood = "") {
  if (holder.dataset.animal !== animal && holder.parentElement) {
    holder.dataset.animal = animal;
    drawAnimals(holder.parentElement);
  }
  const drawing = holder.querySelector("svg");
  if (drawing && drawing.dataset.mood !== mood) drawing.dataset.mood = mood;
}

/**
 * Keep one child of `holder` for each item, so that focus and animations outlast a new state.
 * @template {{id: string | number}} Item
 * @param {HTMLElement} holder
 * @param {Item[]} items
 * @param {() => HTMLElement} make
 * @param {(part: HTMLElement, item: Item, index: number) => void} draw
 */
export function drawEach(holder, items, make, draw) {
  const wanted = new Set(items.map(({ id }) => String(id)));
  const parts = new Map(/** @type {HTMLElement[]} */ ([...holder.children]).map((part) => [part.dataset.id, part]));
  for (const [id, part] of parts) if (!wanted.has(id ?? "")) part.remove();
  items.forEach((item, index) => {
    const part = parts.get(String(item.id)) ?? make();
    part.dataset.id = String(item.id);
    if (holder.children[index] !== part) holder.insertBefore(part, holder.children[index] ?? null);
    draw(part, item, index);
  });
}
