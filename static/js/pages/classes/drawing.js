// What the console, the projector and a child's page all draw.

import { drawAnimals } from "../../lib/animals.js";
import { classes, element, find, show } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";

/** @import { ClassState } from "../../table/types.js" */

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
