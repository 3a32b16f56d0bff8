// The page's address follows the replay, and can be copied for somebody else. So do the ways back to this page.

import { copy } from "../../lib/copying.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const THANKS_MS = 4000;
const WARNING_MS = 15_000;
// Safari refuses more than a hundred changes of address in thirty seconds.
const REST_MS = 350;

export const askedSeq = () => Number.parseInt(new URLSearchParams(location.search).get("at") ?? "", 10) || 0;

export class Address {
  #seq = askedSeq() || 1;
  #written = this.#seq;
  #resting = false;
  #thanks = 0;
  #notice = find("#copied");

  /** @param {string | null} link The replay's address as another device would reach it. A file has none. */
  constructor(link) {
    if (link) find("#copy").addEventListener("click", () => this.#copy(`${link}?at=${this.#seq}`));
    // Once its address has been written, the browser comes back to a posted page with a GET, which open.js answers.
    else this.#written = 0;
  }

  /** @param {number} seq */
  follow(seq) {
    if (seq !== this.#seq) this.#notice.hidden = true;
    this.#seq = seq;
    const query = new URLSearchParams(location.search);
    query.set("at", String(seq));
    const here = `${location.pathname}?${query}`;
    comeBackTo(here);
    if (this.#resting || seq === this.#written) return;
    this.#written = seq;
    history.replaceState(history.state, "", here);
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
    const shownMs = this.#notice.matches(".warning") ? WARNING_MS : THANKS_MS;
    if (copied) this.#thanks = setTimeout(() => this.#notice.toggleAttribute("hidden", true), shownMs);
  }
}

/** @param {string} path Where changing the language, or signing in, leads afterwards. */
function comeBackTo(path) {
  for (const field of findAll(".languages [name=next]")) field.setAttribute("value", path);
  const signIn = document.querySelector("#sign-in");
  if (signIn instanceof HTMLAnchorElement) signIn.search = String(new URLSearchParams({ next: path }));
}
