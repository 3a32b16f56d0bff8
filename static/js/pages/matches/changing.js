// A waiting room's game: the dialog that changes it, and the rules that follow it on every open page.

import { closeDialog, openDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { GameChoice } from "./game-choice.js";

/** @import { Room } from "../../table/types.js" */

/** @type {(room: Room) => string} A deck's key outlasts an edit of its title. */
const played = ({ options, deck }) => JSON.stringify([options, deck?.title]);

export class GameChanger {
  // The big screen has none, nor has a table that starts by itself.
  #dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#change-game"));
  #room;
  #shown;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    this.#shown = played(room);
    const dialog = this.#dialog;
    if (!dialog) return;
    const choice = new GameChoice(/** @type {HTMLFormElement} */ (find("form", dialog)));
    const opener = find("#change-opener");
    opener.addEventListener("click", () => {
      this.#fill(choice);
      find(".errors", dialog).replaceChildren();
      openDialog(dialog, opener);
    });
    find("[type=button]", dialog).addEventListener("click", () => this.close());
  }

  close() {
    closeDialog(this.#dialog);
  }

  /** @param {Room} room */
  async follow(room) {
    this.#room = room;
    if (room.status !== "waiting") return this.close();
    const wanted = played(room);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const page = await fetch(location.pathname)
      .then((response) => response.text())
      .catch(() => "");
    if (wanted !== this.#shown) return;
    const [old, fresh] = [document, new DOMParser().parseFromString(page, "text/html")].map((each) =>
      each.getElementById("room-game"),
    );
    if (fresh) {
      old?.toggleAttribute("data-short", "short" in fresh.dataset);
      old?.replaceChildren(...fresh.childNodes);
    } else {
      // The next news of the room tries again, and a socket that comes back brings some.
      this.#shown = "";
    }
  }

  /** @param {GameChoice} choice */
  #fill(choice) {
    const { game, junior, options, deck } = this.#room;
    choice.control("game").value = game;
    choice.control("junior").checked = junior;
    choice.control("short").checked = "short" in find("#room-game").dataset;
    const decks = /** @type {HTMLSelectElement} */ (find("#change-game select"));
    const isOffered = [...decks.options].some(({ value }) => value === options.deck);
    if (deck && !isOffered) decks.add(new Option(deck.title, options.deck));
    choice.show(options);
  }
}
