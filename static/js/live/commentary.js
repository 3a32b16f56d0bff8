// Tells what just happened three ways: a line under the table, a sign on the seat for those who cannot read, and a
// few words for screen readers. Until a race is settled, nobody learns of anybody else's call.

import { cardName } from "../cards.js";
import { fill, gettext } from "../i18n.js";
import { icon } from "../icons.js";
import { element } from "../table/dom.js";
import { mascot } from "../table/mascot.js";
import { describe, milliseconds } from "../table/sentences.js";
import { find } from "./parts.js";

/** @import { Audience } from "../table/sentences.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Called, Frame, Options } from "../table/types.js" */

const SIGN_MS = 2200;
const SPOKEN_KEPT = 4;

/**
 * Each sentence is a new element, because a screen reader ignores text that is replaced by the same text.
 * @param {string} sentence
 */
export function speak(sentence) {
  const spoken = find("#spoken");
  spoken.append(element("p", "", sentence));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

export class Commentary {
  #line = find("#commentary");
  #table;
  #options;
  /** The flip on which the latest race was settled, while its sentence is showing. */
  #racedOn = -1;
  #teaching = true;
  /** What must be left of the sentence that is showing, if the whole of it does not fit. */
  #brief = "";
  /** @type {Map<number, number>} */
  #signTimers = new Map();

  /**
   * @param {Table} table
   * @param {Options} options
   */
  constructor(table, options) {
    this.#table = table;
    this.#options = options;
  }

  /**
   * @param {Frame} frame
   * @param {Audience} audience
   * @param {number[]} mine
   * @param {boolean} myTurn Someone on this device has to flip next.
   */
  tell(frame, audience, mine, myTurn) {
    const { event, race, table } = frame;
    const sentence = describe(frame, audience);
    const name = "seat" in event ? audience.players[event.seat].name : "";
    const afterRace = this.#racedOn === table.flip;
    if (event.type === "flipped") {
      this.#line.classList.add("old");
      speak(`${name}: ${cardName(event.card, audience.deck)}.${myTurn ? ` ${gettext("Your turn.")}` : ""}`);
    } else if (race) {
      const winners = event.type === "tied" ? event.seats : "seat" in event ? [event.seat] : [];
      this.say(sentence, ...winners.slice(0, 2).map((seat) => mascot(seat, audience.players[seat])));
      this.#racedOn = table.flip;
      for (const { seat, press_ms } of race.calls) {
        const first = winners.includes(seat);
        this.sign(seat, first ? "first" : "", icon(first ? "star" : "clock"), milliseconds(press_ms));
      }
      if (event.type === "tied") this.#brief = gettext("A tie!");
      else if (winners[0] === audience.you) this.#brief = gettext("You take the cards!");
      else this.#brief = fill(gettext("%(name)s takes the cards."), { name });
      this.#fit();
      speak(this.#brief);
    } else if (event.type === "called") {
      this.#tellCall(event, sentence, mine.includes(event.seat), afterRace && event.flip === table.flip);
    } else if (event.type === "dealt") {
      this.say(sentence, icon("cards"));
      speak(myTurn ? `${sentence} ${gettext("Your turn.")}` : sentence);
    } else if (event.type !== "recycled" && sentence) {
      if (event.type === "paid") this.sign(event.seat, "oops", icon("close"), gettext("Oops!"));
      if (afterRace || event.type === "out") this.#add(sentence);
      else this.say(sentence, icon(event.type === "paid" ? "warning" : "info"));
      speak(sentence);
    }
    if (race || event.type === "paid" || (event.type === "called" && mine.includes(event.seat))) this.#teaching = false;
    if (this.#teaching && ["dealt", "resumed", "flipped"].includes(event.type)) this.#teach(mine.length > 0, myTurn);
    if (this.#options.comeback && audience.you !== null) this.#encourage(frame, audience.you);
  }

  /** @type {(playing: boolean, myTurn: boolean) => void} Until the first call, the line tells a newcomer what to do. */
  #teach(playing, myTurn) {
    if (!playing) return this.#line.replaceChildren();
    const slap = this.#options.mode === "slap";
    this.say(slap ? gettext("Two the same? Slap the hand!") : gettext("Two the same? Press Snap!"), icon("eye"));
    if (myTurn) this.#add(gettext("Your turn. Press Flip!"));
  }

  /** @type {(frame: Frame, seat: number) => void} An empty hand looks like the end, and with comebacks it is not. */
  #encourage({ event, table, state }, seat) {
    const { down, up } = table.seats[seat];
    if (down || up || state.out.includes(seat) || !["won", "tied", "paid"].includes(event.type)) return;
    this.#add(gettext("No cards? You can still win some back"));
  }

  /**
   * @param {string} sentence
   * @param {Element[]} pictures
   */
  say(sentence, ...pictures) {
    this.#racedOn = -1;
    this.#brief = "";
    this.#line.classList.remove("old");
    this.#line.replaceChildren(...pictures, element("p", "", element("strong", "", sentence)));
    this.#fit();
  }

  /**
   * Lay a note over a seat's name for a moment.
   * @param {number} seat
   * @param {string} kind
   * @param {(Node | string)[]} content
   */
  sign(seat, kind, ...content) {
    const note = this.#table.seats[seat]?.note;
    if (!note) return;
    note.className = `seat-note ${kind}`;
    const face = this.#table.seats[seat].plate.firstElementChild?.cloneNode(true) ?? "";
    note.replaceChildren(face, ...content);
    clearTimeout(this.#signTimers.get(seat));
    this.#signTimers.set(
      seat,
      setTimeout(() => note.replaceChildren(), SIGN_MS),
    );
  }

  /** @type {(call: Called, sentence: string, own: boolean, lostThisRace: boolean) => void} */
  #tellCall({ seat, verdict, credited_ms }, sentence, own, lostThisRace) {
    if (verdict === "late" && (own || lostThisRace)) {
      this.sign(seat, "", icon("clock"), lostThisRace ? milliseconds(credited_ms) : gettext("Too late"));
    }
    if (!own || verdict === "right") return;
    if (verdict === "wrong") this.sign(seat, "oops", icon("close"), gettext("Oops!"));
    if (lostThisRace) this.#add(sentence);
    else this.say(sentence, icon(verdict === "late" ? "clock" : "warning"));
    speak(sentence);
  }

  /** @param {string} sentence Goes under the one that is showing, in place of an earlier afterthought. */
  #add(sentence) {
    const main = this.#line.querySelector("strong");
    if (!main || this.#line.classList.contains("old")) this.say(sentence, icon("info"));
    else main.parentElement?.replaceChildren(main, element("span", "", sentence));
    this.#fit();
  }

  /** The line never grows, because that would move the cards. Its letters shrink, and then the details go. */
  #fit() {
    const text = this.#line.querySelector("p");
    const overflows = () => text && text.scrollHeight > this.#line.clientHeight + 1;
    this.#line.classList.remove("long");
    this.#line.classList.toggle("long", Boolean(overflows()));
    if (this.#brief && overflows()) find("strong", this.#line).textContent = this.#brief;
    if (overflows()) text?.querySelector("span")?.remove();
  }
}
