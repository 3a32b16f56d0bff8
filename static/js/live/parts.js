// Finding and switching the parts of templates/matches/.

import { gettext, isolated } from "../i18n.js";

/** @import { Player, Room, RoomSeat } from "../table/types.js" */

const MAX_PLAYERS = 12;

/** @type {(ms: number) => Promise<void>} */
export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} selector A <template> with one element in it. */
export function copyOf(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/**
 * Show each `data-when="creator !full"` whose facts all hold, and hide the others. One that names a fact which is not
 * given here is someone else's to switch.
 * @param {ParentNode} within
 * @param {Record<string, unknown>} facts
 */
export function showWhen(within, facts) {
  for (const part of findAll("[data-when]", within)) {
    const terms = (part.dataset.when ?? "").split(" ").map((term) => ({ name: term.replace("!", ""), term }));
    if (terms.every(({ name }) => name in facts)) {
      part.hidden = !terms.every(({ name, term }) => Boolean(facts[name]) === (name === term));
    }
  }
}

/** @type {(seat: RoomSeat) => Player} */
export function playerIn({ name, animal, bot, ghost, left, connected }) {
  return {
    name: isolated(bot && !left && !ghost ? gettext(name) : name),
    animal,
    ghost,
    bot: Boolean(bot),
    away: !bot && !connected,
  };
}

/** @type {(room: Room) => boolean} Whether its rematch would seat somebody new. */
export const hasVacancy = ({ locked, seats }) => !locked && seats.length < MAX_PLAYERS;
