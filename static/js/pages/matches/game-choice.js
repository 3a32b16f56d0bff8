// Puts what a game and its two switches stand for in a form's fields. Without it they stay empty, which means the same.

import { find, findAll, setText } from "../../lib/dom.js";

/**
 * @typedef {object} Start
 * @property {string} game
 * @property {boolean} short
 * @property {boolean} junior
 * @property {number[]} paces_ms
 * @property {string} shortened The rule that the Short switch brings.
 * @property {Record<string, unknown>} fields
 */

export class GameChoice {
  #form;
  /** @type {Start[]} */
  #starts = JSON.parse(find("#starts").textContent ?? "[]");
  /** The one whose values the fields last took. */
  start;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.start = this.#chosen();
    form.addEventListener("input", ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (name === "game") this.show({});
      if (name === "short" || name === "junior") this.#flick();
      if (name === "tables") this.control("deck").value = "times";
      if (name === "deck" || name === "tables") this.#fill({ pace_ms: this.#usualPace() });
    });
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {Record<string, unknown>} kept The fields that are not to be as the game and the switches have them. */
  show(kept) {
    this.start = this.#chosen();
    for (const part of findAll("[data-game]", this.#form)) {
      part.hidden = !["", this.start.game].some((game) => part.dataset.game?.split(" ").includes(game));
      // Or a slip in a field that is out of sight would be sent, and refused.
      for (const field of findAll("input, select", part)) field.toggleAttribute("disabled", part.hidden);
    }
    setText(find("#shortened"), this.start.shortened);
    const { preset, ...fields } = this.start.fields;
    this.#fill({ ...fields, ...kept, preset });
    if (!kept.pace_ms) this.#fill({ pace_ms: this.#usualPace() });
    this.control("preset").dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** What the form says now, but for the fields that are empty. */
  get typed() {
    const names = Object.keys(this.#chosen().fields);
    return Object.fromEntries(names.map((name) => [name, this.control(name).value]).filter(([, value]) => value));
  }

  /** A switch changes only the fields that it is about, and never a deck that somebody has picked. */
  #flick() {
    const [before, after] = [this.start.fields, this.#chosen().fields];
    const isKept = (/** @type {[string, unknown]} */ [name, value]) =>
      before[name] === after[name] || (name === "deck" && value !== before.deck);
    this.show(Object.fromEntries(Object.entries(this.typed).filter(isKept)));
  }

  #chosen() {
    const [game, short, junior] = ["game", "short", "junior"].map((name) => this.control(name));
    const fits = (/** @type {Start} */ start) =>
      start.game === game.value && start.short === short.checked && start.junior === junior.checked;
    return this.#starts.find(fits) ?? this.#starts[0];
  }

  /** A deck may need longer than its game gives. */
  #usualPace() {
    const decks = "deck" in this.start.fields ? findAll("[data-pace]:checked", this.#form) : [];
    return Math.max(Number(this.start.fields.pace_ms), ...decks.map((deck) => Number(deck.dataset.pace)));
  }

  /** @param {Record<string, unknown>} fields */
  #fill(fields) {
    for (const [name, value] of Object.entries(fields)) {
      const onOrOff = value ? "on" : "off";
      this.control(name).value = typeof value === "boolean" ? onOrOff : String(value);
    }
  }
}
