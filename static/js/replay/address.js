// The page's address follows the replay, and can be copied for somebody else.

import { copy } from "../copying.js";
import { gettext } from "../i18n.js";
import { find } from "../live/parts.js";
import { setText } from "../table/dom.js";

const THANKS_MS = 4000;
// Safari refuses more than a hundred changes of address in thirty seconds.
const REST_MS = 350;

export const askedSeq = () => Number(new URLSearchParams(location.search).get("at"));

export class Address {
  #seq = askedSeq() || 1;
  #written = this.#seq;
  #resting = false;
  #thanks = 0;
  #notice = find("#copied");

  /** @param {string} link The replay's address as another device would reach it. */
  constructor(link) {
    find("#copy").addEventListener("click", () => this.#copy(`${link}?at=${this.#seq}`));
  }

  /** @param {number} seq */
  follow(seq) {
    if (seq !== this.#seq) this.#notice.hidden = true;
    this.#seq = seq;
    if (this.#resting || seq === this.#written) return;
    this.#written = seq;
    history.replaceState(null, "", `?at=${seq}`);
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.follow(this.#seq);
    }, REST_MS);
  }

  /** @param {string} link */
  async #copy(link) {
    const field = /** @type {HTMLInputElement} */ (find("#link"));
    field.value = link;
    this.#notice.hidden = false;
    const copied = await copy(field);
    if (copied && document.activeElement === field) find("#copy").focus();
    setText(find("label", this.#notice), copied ? gettext("Copied!") : gettext("Copy this link:"));
    clearTimeout(this.#thanks);
    if (copied) this.#thanks = setTimeout(() => this.#notice.toggleAttribute("hidden", true), THANKS_MS);
  }
}
