// Tells what just happened four ways: a line under the table, a sign on the seat for those who cannot read, a voice,
// and a few words for screen readers. Until a race is settled, nobody learns of anybody else's right call.

import { element, find, icon, setText, unspoken } from "../../lib/dom.js";
import { fill, gettext, isolated } from "../../lib/i18n.js";
import { mascot } from "../../lib/mascot.js";
import { milliseconds } from "../../table/sentences.js";
import { say, saySnap } from "./voice.js";

/** @import { Game, Look } from "../../table/game.js" */
/** @import { Table } from "../../table/table.js" */
/** @import { Audience, Called, Frame, Options, Race } from "../../table/types.js" */

const SIGN_MS = 2200;
const SPOKEN_KEPT = 4;

/**
 * Each sentence is a new element, because a screen reader ignores text that is replaced by the same text.
 * @param {string} sentence
 */
export function speak(sentence, lang = "") {
  const spoken = find("#spoken");
  spoken.append(Object.assign(element("p", "", sentence), lang && { lang }));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/** @type {(game: Game, look: Look, kind?: string) => HTMLElement} The rule in pictures: a pair, and a hand that slaps it. */
export function lesson(game, look, kind = "") {
  const cards = game.examplePair(look).map((card) => game.cardFace(card, look));
  const hand = element("i", "lesson-hand", icon("hand"));
  return unspoken(element("div", `lesson ${kind}`.trim(), ...cards, icon("right"), hand));
}

/** @type {(seat: number, audience: Audience) => string} On a shared device, "you" could be anybody. */
const promptFor = (seat, { you, players }) =>
  seat === you ? gettext("Your turn.") : fill(gettext("%(name)s, flip!"), { name: players[seat].name });

export class Commentary {
  #line = find("#commentary");
  #table;
  #game;
  #options;
  /** The flip on which the latest race was settled, while its sentence is showing. */
  #racedOn = -1;
  #teaching = true;
  /** @type {"unseen" | "new" | "known"} */
  #pot = "unseen";
  /** What must be left of the sentence that is showing, if the whole of it does not fit. */
  #brief = "";
  /** @type {Map<number, number>} */
  #signTimers = new Map();

  /**
   * @param {Table} table
   * @param {Game} game
   * @param {Options} options
   */
  constructor(table, game, options) {
    this.#game = game;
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
    const [{ event, race, table }, game] = [frame, this.#game];
    const sentence = game.describe(frame, audience);
    // The first of a penalty's cards has told it all.
    const isTold = (frame.payment?.card ?? 1) > 1;
    const own = "seat" in event && mine.includes(event.seat);
    const penalised = game.penalised(frame);
    const afterRace = this.#racedOn === table.flip;
    const prompt = myTurn ? ` ${promptFor(table.turn ?? 0, audience)}` : "";
    if (event.type === "flipped") {
      this.#line.classList.add("old");
      const flipper = audience.players[event.seat];
      const lang = game.cardLanguage?.(event.card, audience);
      speak(`${flipper ? `${flipper.name}: ` : ""}${isolated(game.cardName(event.card, audience))}.${prompt}`, lang);
    } else if (race) {
      this.#tellRace(frame, race, sentence, audience);
    } else if (event.type === "called" && penalised === null) {
      this.#tellCall(event, sentence, own, afterRace && event.flip === table.flip, Boolean(audience.junior));
    } else if (event.type === "dealt") {
      this.say(sentence, icon("cards"));
      speak(sentence + prompt);
    } else if (event.type !== "recycled" && sentence && !isTold) {
      if (penalised !== null) this.sign(penalised, "oops", icon("close"), gettext("Oops!"));
      if (afterRace || event.type === "out") this.#add(sentence);
      else if (penalised === null) this.say(sentence, icon("info"));
      else this.say(sentence, audience.junior ? lesson(game, audience) : icon("warning"));
      // The cards keep coming, and other people's slips must not drown their names.
      if (own || event.type !== "called") speak(sentence);
    }
    if (audience.junior) this.#voiceJunior(frame, audience, mine);
    else if (race || penalised !== null || (event.type === "called" && own)) this.#teaching = false;
    if (this.#teaching && ["dealt", "resumed", "flipped"].includes(event.type)) {
      this.#teach(audience, mine.length > 0, myTurn && audience.you !== null);
    }
    if (mine.length) this.#teachPot(frame, audience);
    const advice = audience.you === null ? "" : game.advice?.(frame, audience.you, this.#options);
    if (advice) this.#add(advice);
  }

  /** @type {(frame: Frame, race: Race, sentence: string, audience: Audience) => void} */
  #tellRace(frame, { calls }, sentence, audience) {
    const winners = this.#game.raceWinners(frame);
    const faces = winners.slice(0, 2).map((seat) => mascot(seat, audience.players[seat]));
    this.say(sentence, ...(faces.length ? faces : [icon("eye")]));
    this.#racedOn = frame.table.flip;
    for (const { seat, press_ms } of audience.junior ? [] : calls) {
      const first = winners.includes(seat);
      this.sign(seat, first ? "first" : "", icon(first ? "bolt" : "clock"), milliseconds(press_ms));
    }
    this.#brief = this.#game.describeRace(frame, audience);
    this.#fit();
    speak(this.#brief);
    if (winners.length) saySnap();
  }

  /** @type {(frame: Frame, audience: Audience, mine: number[]) => void} Every card is named, so a name is no hint. */
  #voiceJunior(frame, audience, mine) {
    const { event, race, outcome } = frame;
    if (event.type === "flipped")
      say(this.#game.cardName(event.card, audience), this.#game.cardLanguage?.(event.card, audience));
    else if (race && !race.calls.length) say(this.#brief);
    else if (mine.includes(this.#game.penalised(frame) ?? -1)) say(gettext("Oops!"));
    else if (outcome?.winners.includes(audience.you ?? -1)) say(gettext("You win!"));
    else if (outcome?.winners.length) say(gettext("Well played!"));
  }

  /**
   * The line shows a newcomer what to do: until the first call, and in Junior with every card.
   * @type {(audience: Audience, playing: boolean, myTurn: boolean) => void}
   */
  #teach(audience, playing, myTurn) {
    if (!playing && !audience.junior) return this.#line.replaceChildren();
    this.say(this.#game.lesson(audience), lesson(this.#game, audience));
    if (myTurn) this.#add(gettext("Your turn. Press Flip!"));
  }

  /** @type {(frame: Frame, audience: Audience) => void} From the first pot's coming until the next race. */
  #teachPot(frame, audience) {
    const game = this.#game;
    if (this.#pot === "known" || !game.buttons(this.#options).pot || !game.hasPot(frame)) {
      if (this.#pot === "new") this.#pot = "known";
      return;
    }
    const sentence = gettext("A card like the pot’s? Snap Pot!");
    if (this.#pot === "unseen") {
      this.#pot = "new";
      this.#add(sentence);
      speak(sentence);
    } else if (frame.race) this.#pot = "known";
    else if (frame.event.type === "flipped") this.say(sentence, lesson(game, audience, "of-pot"));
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
    note.replaceChildren(...content);
    clearTimeout(this.#signTimers.get(seat));
    this.#signTimers.set(
      seat,
      setTimeout(() => note.replaceChildren(), SIGN_MS),
    );
  }

  /** @type {(call: Called, sentence: string, own: boolean, lostThisRace: boolean, junior: boolean) => void} */
  #tellCall({ seat, verdict, credited_ms }, sentence, own, lostThisRace, junior) {
    if (verdict === "late" && (own || lostThisRace)) {
      this.sign(seat, "", icon("clock"), lostThisRace && !junior ? milliseconds(credited_ms) : gettext("Too late"));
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
    if (this.#brief && overflows()) setText(find("strong", this.#line), this.#brief);
    if (overflows()) text?.querySelector("span")?.remove();
  }
}
