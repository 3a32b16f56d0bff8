// The invitation and the waiting room.

import { copyOnClick } from "../../lib/copying.js";
import { copyOf, drawEach, element, find, findAll, icon, setLabel, setText, show, showWhen } from "../../lib/dom.js";
import { fill, gettext, isolated, ngettext } from "../../lib/i18n.js";
import { mascot } from "../../lib/mascot.js";
import { recall } from "../../lib/remembered.js";
import { headStart, seconds } from "../../table/sentences.js";
import { play } from "../../table/sounds.js";
import { post, tap } from "../common/actions.js";
import { hasVacancy, playerIn } from "./seats.js";

/** @import { Room, RoomSeat } from "../../table/types.js" */

const HEAD_STARTS_MS = [0, 100, 200, 400, 600, 800, 1000, 1500, 2000];
// How long to wait for the players of the last match before Start works without them.
const PATIENCE_MS = 8000;
const SEATS_A_DEVICE = 4;
const CHEER_MS = 1400;
const CROWD = 4;

export class WaitingRoom {
  element = find("#room");
  /** @type {Record<string, string>} */
  #levels = JSON.parse(find("#level-names").textContent ?? "{}");
  #headStarts = /** @type {HTMLDetailsElement} */ (find("#head-starts"));
  #lock = /** @type {HTMLInputElement | null} */ (document.querySelector("#lock"));
  #size = /** @type {HTMLSelectElement | null} */ (document.querySelector("#size"));
  #finding;
  #waitedLong = false;
  /** Other news of the room must not undo a tick that is still on its way. */
  #locking = false;
  #path;
  #room;
  /** @type {number[]} */
  #mine = [];
  #screen;

  /**
   * @param {string} path
   * @param {Room} room
   * @param {{screen: boolean, finding: boolean}} how
   */
  constructor(path, room, { screen, finding }) {
    this.#path = path;
    this.#room = room;
    this.#screen = screen;
    this.#finding = finding;
    const redraw = () => this.draw(this.#room, this.#mine);
    this.#headStarts.addEventListener("toggle", redraw);
    this.#lock?.addEventListener("change", async () => {
      this.#locking = true;
      const done = await tap(`${path}lock/`, this.#lock?.checked ? { locked: "on" } : {});
      this.#locking = false;
      if (!done) redraw();
    });
    this.#size?.addEventListener("change", async () => {
      if (!(await post(`${path}seats/`, { seats: this.#size?.value ?? "" }))) redraw();
    });
    setTimeout(() => {
      this.#waitedLong = true;
      redraw();
    }, PATIENCE_MS);
    for (const level of /** @type {HTMLInputElement[]} */ (findAll("[name=bot_level]", this.element))) {
      level.value = recall("level") ?? level.value;
    }
    if (!screen) setUpSharing();
  }

  /**
   * @param {Room} room
   * @param {number[]} mine
   */
  draw(room, mine) {
    if (room.seats.length > this.#room.seats.length) play("pop");
    this.#room = room;
    this.#mine = mine;
    const { seats, size, locked, you } = room;
    const runs = you.creator || you.owner;
    // A seat that is only being kept gives way to a person, but not to a bot.
    const taken = seats.filter((seat) => !seat.held).length >= size;
    const held = seats.some((seat) => seat.held && !mine.includes(seat.number));
    const ready = seats.filter((seat) => !seat.held || mine.includes(seat.number)).length >= room.min_players;
    const finding = this.#finding && mine.length > 0;
    const hadFocus = this.element.contains(document.activeElement);
    showWhen(this.element, {
      creator: runs,
      starter: runs && (ready || !room.self_starting || !finding),
      automatic: room.self_starting && finding,
      seated: mine.length,
      invited: !mine.length && !runs && !this.#screen,
      joinable: !taken && !locked,
      sharable: !taken && mine.length < SEATS_A_DEVICE && !this.#screen,
      full: seats.length >= size,
      vacancy: hasVacancy(room),
      finding,
      held,
      taken,
      locked,
      ready,
    });
    find("#bots-up-to").setAttribute("value", String(seats.filter((seat) => seat.bot).length + 1));
    find("#seats-up-to").setAttribute("value", String(mine.length + 1));
    for (const choice of this.#size?.options ?? []) choice.disabled = Number(choice.value) < room.min_players;
    if (this.#size) this.#size.value = String(size);
    const start = /** @type {HTMLButtonElement} */ (find("#start"));
    start.setAttribute("aria-disabled", String(!ready));
    // A child who presses every big button would start the rematch before the others have come over.
    start.disabled = held && !this.#waitedLong;
    if (this.#lock && !this.#locking) this.#lock.checked = locked;
    setText(find("#seat-count"), fill(gettext("%(taken)s of %(size)s seats"), { taken: seats.length, size }));
    const waiting = room.creator ? gettext("You’re in! %(name)s will start the match.") : gettext("You’re in!");
    setText(find("#waiting-for"), fill(waiting, { name: isolated(room.creator ?? "") }));
    this.#drawPlayers();
    this.#drawRemoved();
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (hadFocus && !focused.offsetParent) find("#room-heading").focus({ preventScroll: true });
  }

  #drawPlayers() {
    const list = find("#players");
    const { seats } = this.#room;
    list.classList.toggle("several", seats.length > 2);
    list.classList.toggle("crowd", seats.length > CROWD);
    drawEach(
      list,
      seats.map((seat) => ({ ...seat, id: seat.occupant })),
      ({ occupant }) => this.#newRow(occupant),
      (row, seat, place) => this.#drawRow(row, seat, place),
    );
  }

  #drawRemoved() {
    const [list, removed] = [find("#removed"), this.#screen ? [] : this.#room.you.removed];
    list.hidden = !removed.length;
    show(list, JSON.stringify(removed), () =>
      removed.map(({ player, name }) => {
        const row = copyOf("#removed-template");
        setText(find("bdi", row), name);
        find("button", row).addEventListener("click", () => tap(`${this.#path}let-back/`, { player: String(player) }));
        return row;
      }),
    );
  }

  /** @param {number} occupant */
  #newRow(occupant) {
    const row = copyOf("#player-template");
    const number = () => this.#room.seats.find((seat) => seat.occupant === occupant)?.number ?? -1;
    const select = /** @type {HTMLSelectElement} */ (find("select", row));
    select.addEventListener("change", () => {
      post(`${this.#path}handicap/`, { seat: String(number()), handicap_ms: select.value });
    });
    find(".animal-button", row).dataset.occupant = String(occupant);
    find(".room-remove", row).addEventListener("click", () => {
      tap(`${this.#path}${this.#mine.includes(number()) ? "give-up" : "remove"}/`, { occupant: String(occupant) });
    });
    return row;
  }

  /** @type {(row: HTMLElement, seat: RoomSeat, place: number) => void} */
  #drawRow(row, seat, place) {
    const creator = this.#room.you.creator || this.#room.you.owner;
    const { name, bot, animal } = playerIn(seat);
    const own = this.#mine.includes(seat.number);
    const chooser = find(".animal-button", row);
    chooser.hidden = !own || this.#screen;
    setLabel(chooser, "aria-label", fill(gettext("Choose an animal for %(name)s"), { name }));
    find(".room-mascot", row).hidden = !chooser.hidden;
    const absent = !bot && !own && (seat.held || !seat.connected);
    // Empty seats are dropped at the deal, so the place in this list is the seat that a player will have.
    drawFace(find(chooser.hidden ? ".room-mascot" : ".animal-button .animal", row), place, { bot, animal }, absent);
    setText(find("bdi", row), name);
    row.classList.toggle("own", own);
    find(".room-notes", row).replaceChildren(...this.#notes(seat, own));

    const select = /** @type {HTMLSelectElement} */ (find("select", row));
    select.hidden = !creator || !this.#headStarts.open;
    setLabel(select, "aria-label", fill(gettext("The head start that %(name)s gives"), { name }));
    const choices = [...new Set([...HEAD_STARTS_MS, seat.handicap_ms])].sort((a, b) => a - b);
    show(select, String(choices), () => choices.map((ms) => new Option(ms ? seconds(ms) : "–", String(ms))));
    if (select !== document.activeElement) select.value = String(seat.handicap_ms);

    const remove = find(".room-remove", row);
    remove.hidden = own ? this.#mine.length < 2 : !creator || (seat.owner && !seat.held);
    for (const label of ["title", "aria-label"]) setLabel(remove, label, fill(gettext("Remove %(name)s"), { name }));
  }

  /** @type {(seat: RoomSeat, own: boolean) => HTMLElement[]} */
  #notes(seat, own) {
    const wins = fill(ngettext("%(count)s win", "%(count)s wins", seat.wins), { count: seat.wins });
    /** @type {[shown: unknown, icon: string, text: string][]} */
    const notes = [
      [own, "user", this.#mine.length > 1 ? gettext("On this device") : gettext("You")],
      [seat.creator && !own, "star", gettext("Runs the table")],
      [seat.bot, "bot", this.#levels[seat.bot ?? ""]],
      [seat.held && !own, "clock", gettext("On the way")],
      [!seat.bot && !seat.held && !seat.connected && !own, "away", gettext("Away")],
      [seat.wins, "trophy", wins],
      [seat.handicap_ms, "heart", headStart(seat.handicap_ms)],
    ];
    return notes.filter(([shown]) => shown).map(([, name, text]) => element("span", "", icon(name), text));
  }
}

/**
 * It cheers when it arrives or is chosen, and dozes while its player is away.
 * @type {(holder: HTMLElement, place: number, player: {bot: boolean, animal?: string}, absent: boolean) => void}
 */
function drawFace(holder, place, player, absent) {
  show(holder, `${place} ${player.animal} ${absent}`, () => {
    const face = mascot(place, player);
    face.dataset.mood = absent ? "doze" : "cheer";
    if (!absent) setTimeout(() => delete face.dataset.mood, CHEER_MS);
    return [face];
  });
}

function setUpSharing() {
  const link = /** @type {HTMLInputElement} */ (find("#link"));
  copyOnClick(find("#copy"), link);
  const share = find("#share");
  share.hidden = !navigator.share;
  share.addEventListener("click", () => navigator.share({ url: link.value }).catch(() => {}));
}
