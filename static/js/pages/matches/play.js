// The table in play: draws each frame at once, and turns presses into messages.

import { find, icon } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { deckFor } from "../../table/game.js";
import { play, playFor } from "../../table/sounds.js";
import { gameOf } from "../../variants/index.js";
import { Clock } from "./clock.js";
import { Commentary, lesson, speak } from "./commentary.js";
import { Controls } from "./controls.js";
import { pressedAt, Stopwatch } from "./reaction.js";
import { playerIn } from "./seats.js";
import { showTruth } from "./truth.js";
import { Veil } from "./veil.js";
import { yieldToScreenReader } from "./voice.js";

/** @import { Audience, Frame, Room } from "../../table/types.js" */
/** @import { OnPress } from "./pads.js" */

const DOUBLE_TAP_MS = 300;
/** When the table flips for you this soon, nobody is asked to. */
const BRISK_FLIP_MS = 1000;

export class Play {
  table;
  commentary;
  clock = new Clock();
  controls = new Controls((seat, action, timeStamp) => this.#press(seat, action, pressedAt(timeStamp)), {
    "all.pause": () => this.#togglePause(),
    "all.read": () => this.readOut(),
  });

  #stopwatch = new Stopwatch();
  #veil = new Veil();
  #game;
  #send;
  #room;
  /** @type {number[]} */
  #mine = [];
  /** @type {Audience} */
  #audience = { players: [], you: null, deck: "classic" };
  #connected = false;
  #reopened = false;
  #countingDown = false;
  /** The flip after which this device asked for the next. */
  #askedAfter = -1;
  /** My seats whose right call is waiting for the race to be settled. @type {Set<number>} */
  #heard = new Set();
  /** @type {Map<string, number>} */
  #lastPress = new Map();

  /**
   * @param {Room} room
   * @param {(message: object) => void} send
   */
  constructor(room, send) {
    this.#room = room;
    this.#send = send;
    this.#game = gameOf(room.options);
    this.table = new this.#game.Table(find("#table"), {});
    this.commentary = new Commentary(this.table, this.#game, room.options);
  }

  /**
   * @param {Room} room
   * @param {number[]} mine
   */
  seat(room, mine) {
    if (room !== this.#room || !this.#audience.players.length) {
      this.#countingDown = room.countdown_ms !== null;
      this.#veil.setWaits(room);
    }
    this.#room = room;
    this.#mine = mine;
    this.restyle();
  }

  /** Follow a change of players, deck, keys or seating. */
  restyle() {
    const [{ seats, options, junior, deck: matchDeck }, mine, game] = [this.#room, this.#mine, this.#game];
    const players = seats.map(playerIn);
    const look = { players, junior, matchDeck, options, deck: deckFor(game, options) };
    this.#audience = { ...look, you: mine.length === 1 ? mine[0] : null };
    this.table.set({ ...look, mine });
    this.#veil.teach(lesson(game, look), game.lesson(look), junior);
    this.#veil.teachMore(options, (card) => game.cardFace(card, look));
    this.#veil.introduce(mine, players);
    this.controls.seat(mine);
    for (const pad of this.controls.pads) pad.label(players[pad.seat], game.buttons(options));
    this.#drawState();
  }

  /** @param {boolean} connected */
  link(connected) {
    this.#connected = this.#reopened = connected;
    // A request to flip may have been lost with the old socket.
    this.#askedAfter = -1;
    this.#drawState();
  }

  /** @param {Frame} frame */
  frame(frame) {
    const { event } = frame;
    const before = this.table.frame;
    // A new socket's first frame is the truth, even if it is older: the site may have been restored from a backup.
    const reopened = this.#reopened;
    this.#reopened = false;
    if (before && frame.seq <= before.seq) {
      if (!reopened || JSON.stringify(frame) === JSON.stringify(before)) return;
      this.#stopwatch.reset();
    }
    this.table.draw(frame, { animate: true, lingerMs: Math.min(900, this.#room.options.pace_ms * 0.55) });
    this.#stopwatch.drew(frame);
    this.clock.set(event.at_ms);

    if (["dealt", "resumed", "flipped"].includes(event.type)) this.#countingDown = false;
    if (event.type === "resumed" || frame.table.turn !== before?.table.turn) this.#askedAfter = -1;
    if (event.type !== "called" && event.type !== "left") this.#heard.clear();
    const myTurn = this.#awaitsFlips && this.#mine.includes(frame.table.turn ?? -1);
    this.commentary.tell(frame, this.#audience, this.#mine, myTurn);
    if (before) showTruth(this.#game.truth?.(frame, this.#mine, this.#audience));
    if (event.type === "called" && event.verdict === "right") this.#hear(event.seat, event.handicap_ms ?? 0);
    this.#drawState();

    // The first frame after loading the page is old news, unless it is the deal.
    if (before || event.type === "dealt") playFor(frame, this.#mine, this.#game.sound(frame, this.#mine));
    if (myTurn && event.type === "flipped") play("turn");
  }

  #togglePause() {
    if (this.#room.class) return;
    const button = find(this.#standstill === "pause" ? "#resume" : "#pause button");
    if (button.offsetParent) button.click();
  }

  readOut() {
    yieldToScreenReader();
    if (this.table.frame) speak(this.#game.describeTable(this.table.frame, this.#audience));
  }

  /**
   * On a shared screen the other players are looking too, so there a call shows as a press and no more.
   * @param {number} seat
   * @param {number} handicapMs
   */
  #hear(seat, handicapMs) {
    if (seat !== this.#audience.you) return;
    this.#heard.add(seat);
    if (!handicapMs || this.#game.everybodyScores) return;
    const sentence = gettext("Heard you! The others get their head start…");
    this.commentary.say(sentence, icon("check"));
    speak(sentence);
  }

  /** @returns {"countdown" | "pause" | null} */
  get #standstill() {
    const { frame } = this.table;
    if (frame?.event.type === "ended") return null;
    // A pause that was asked for during a race begins only when the frames say so.
    const stopped = !frame || frame.state.paused;
    if (stopped && this.#room.status === "paused") return "pause";
    return stopped || this.#countingDown ? "countdown" : null;
  }

  get #awaitsFlips() {
    const { options } = this.#room;
    return this.#game.buttons(options).flip && options.flip_timeout_ms > BRISK_FLIP_MS;
  }

  get #hasPot() {
    const { frame } = this.table;
    return Boolean(frame && this.#game.buttons(this.#room.options).pot && this.#game.hasPot(frame));
  }

  get #running() {
    return this.#connected && !this.#standstill && !this.#room.stalled && this.table.frame?.event.type !== "ended";
  }

  /** @param {number} seat */
  #mayPress(seat) {
    return this.#running && !this.table.frame?.state.out.includes(seat);
  }

  #drawState() {
    const [{ frame }, { options, junior }, { pads }] = [this.table, this.#room, this.controls];
    const cards = frame?.table;
    const pot = this.#hasPot;
    // A slap on the cards says neither who nor which word, so it counts only while there is one of each.
    find("#table").classList.toggle("slappable", pads.length === 1 && !pot);
    this.#veil.draw(this.#standstill);
    this.clock.reveal(Boolean(frame) || this.#countingDown);
    this.clock.run(this.#running, options.time_limit_s ?? 0, this.#game.progress(frame, options), junior);
    for (const pad of pads) {
      pad.draw({
        live: this.#mayPress(pad.seat),
        turn: cards?.turn === pad.seat,
        urgent: this.#awaitsFlips,
        asked: this.#askedAfter === cards?.flip,
        heard: this.#heard.has(pad.seat),
        pot,
      });
    }
  }

  /** @type {OnPress} */
  #press(seat, action, timeStamp) {
    const { frame } = this.table;
    if (!frame || !this.#mayPress(seat) || (action === "flip" && frame.table.turn !== seat)) return;
    if (action === "pot" && !this.#hasPot) return;
    this.controls.pads.find((pad) => pad.seat === seat)?.sink(action);
    // Flips are counted apart from calls: the card that you have just flipped may be the one to call.
    const hand = `${seat} ${action === "flip"}`;
    if (timeStamp - (this.#lastPress.get(hand) ?? -Infinity) < DOUBLE_TAP_MS) return;
    this.#lastPress.set(hand, timeStamp);

    if (action === "flip") {
      this.#send({ type: "flip", seat, after: frame.table.flip });
      this.#askedAfter = frame.table.flip;
      return this.#drawState();
    }
    const reading = this.#stopwatch.read(timeStamp);
    if (!reading) return;
    this.#send({ type: "call", seat, word: action, ...reading });
    const alone = this.#mine.length === 1;
    if (alone) this.table.thump();
    // A press is silent wherever the child beside you could still profit from hearing the answer.
    if (this.#game.everybodyScores ? alone : !frame.state.handicaps[seat]) play("press");
  }
}
