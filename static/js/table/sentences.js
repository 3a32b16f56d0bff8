// What happened, in words: for the line under the table, for screen readers and for replays.

import { cardName } from "../cards.js";
import { decimal, fill, gettext, listOf, ngettext, pgettext } from "../i18n.js";
import { outcomeOf } from "./outcome.js";

/** @import { Called, Deck, Frame, Mistake, Player, Race } from "./types.js" */

/**
 * @typedef {object} Audience
 * @property {Player[]} players
 * @property {number | null} you The seat to call "you", if any.
 * @property {Deck} deck
 */

const LISTED_CALLS = 2;

/** @type {(text: string) => string} */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @type {(ms: number) => string} */
export const milliseconds = (ms) => unbroken(fill(gettext("%(number)s ms"), { number: Math.round(ms) }));

/** @type {(ms: number) => string} */
export const seconds = (ms) => unbroken(fill(gettext("%(number)s s"), { number: decimal(Math.ceil(ms / 100) / 10) }));

/** @type {(ms: number) => string} A handicap, as the kindness that it is. */
export const headStart = (ms) => fill(gettext("Gives a head start of %(time)s"), { time: seconds(ms) });

/** @type {(seats: number[], audience: Audience) => string} */
function names(seats, { players }) {
  return listOf(seats.map((seat) => players[seat].name));
}

/**
 * "Ada 412 ms, you 431 ms": the quickest two, and the reader's own call.
 * @param {Race} race
 * @param {Audience} audience
 */
export function raceTimes(race, { players, you }) {
  const listed = race.calls.filter((call, index) => index < LISTED_CALLS || call.seat === you);
  const times = listed.map(({ seat, press_ms, handicap_ms }, index) => {
    const values = { time: milliseconds(press_ms), wait: milliseconds(handicap_ms) };
    const time = handicap_ms ? fill(gettext("%(time)s + %(wait)s wait"), values) : values.time;
    if (seat !== you) return `${players[seat].name} ${time}`;
    return fill(index ? gettext("you %(time)s") : gettext("You %(time)s"), { time });
  });
  return times.join(", ");
}

/** @type {(mistake: Mistake | undefined) => string} */
export function whyWrong(mistake) {
  if (mistake?.why === "wrong_word") return gettext("That pair needed the other word.");
  if (mistake?.why === "too_quick") return gettext("Too soon: that came before the card.");
  return gettext("There was no pair.");
}

/** @type {(winners: number[], audience: Audience) => string} */
export function whoWon(winners, audience) {
  if (!winners.length) return gettext("The match is over.");
  if (winners.length > 1) return fill(gettext("%(names)s share the win!"), { names: names(winners, audience) });
  if (winners[0] === audience.you) return gettext("You win!");
  return fill(gettext("%(name)s wins!"), { name: names(winners, audience) });
}

/** @type {(call: Called, frame: Frame, audience: Audience) => string} */
function describeCall(call, frame, { players, you }) {
  const values = { name: players[call.seat].name, time: milliseconds(call.credited_ms) };
  const yours = call.seat === you;
  if (call.verdict === "right") return fill(gettext("%(name)s calls after %(time)s."), values);
  if (call.verdict === "wrong") {
    return `${yours ? gettext("Oops!") : fill(gettext("Oops, %(name)s!"), values)} ${whyWrong(frame.mistake)}`;
  }
  if (yours) return gettext("Just too late. That costs nothing.");
  return fill(gettext("%(name)s was just too late. That costs nothing."), values);
}

/** @type {(seat: number, to: number, audience: Audience) => string} */
function describePayment(seat, to, { players, you }) {
  const values = { name: players[seat].name, receiver: players[to].name };
  if (seat === you) return fill(gettext("You give a card to %(receiver)s."), values);
  if (to === you) return fill(gettext("%(name)s gives you a card."), values);
  return fill(gettext("%(name)s gives a card to %(receiver)s."), values);
}

/**
 * A sentence or two about a frame's event.
 * @param {Frame} frame
 * @param {Audience} audience
 * @returns {string}
 */
export function describe(frame, audience) {
  const { event, race } = frame;
  const name = "seat" in event ? audience.players[event.seat].name : "";
  const yours = "seat" in event && event.seat === audience.you;
  const times = race ? raceTimes(race, audience) : "";
  switch (event.type) {
    case "dealt":
      return fill(gettext("%(name)s deals."), { name: audience.players[event.dealer].name });
    case "recycled":
      return fill(gettext("%(name)s shuffles their pile."), { name });
    case "flipped":
      return fill(gettext("%(name)s flips: %(card)s."), { name, card: cardName(event.card, audience.deck) });
    case "called":
      return describeCall(event, frame, audience);
    case "won": {
      const count = event.cards.length;
      const sentence = yours
        ? ngettext("%(times)s: you win %(count)s card!", "%(times)s: you win %(count)s cards!", count)
        : ngettext("%(times)s: %(name)s wins %(count)s card.", "%(times)s: %(name)s wins %(count)s cards.", count);
      return fill(sentence, { times, name, count });
    }
    case "tied":
      return fill(gettext("%(times)s: a tie! The cards go to the pot."), { times });
    case "paid":
      return `${whyWrong(frame.mistake)} ${describePayment(event.seat, event.to, audience)}`;
    case "out":
      return yours ? gettext("You are out. Stay and watch!") : fill(gettext("%(name)s is out."), { name });
    case "left":
      return fill(gettext("%(name)s has left. A bot plays on."), { name });
    case "paused":
      return gettext("The match is paused.");
    case "resumed":
      return gettext("Play goes on.");
    default: {
      const outcome = outcomeOf(frame);
      // The sentences are the result page's: see games/views/catalog.py.
      return outcome ? `${pgettext("ending", outcome.ending)} ${whoWon(outcome.winners, audience)}` : "";
    }
  }
}

/**
 * All that a seat shows.
 * @param {Frame} frame
 * @param {number} seat
 * @param {Player} player
 * @param {Deck} deck
 */
export function describeSeat({ event, table, state }, seat, player, deck) {
  const { down, up, top } = table.seats[seat];
  if (state.out.includes(seat)) return fill(gettext("%(name)s is out."), { name: player.name });
  const card = top ? cardName(top, deck) : gettext("no card");
  const bot = player.bot || state.left.includes(seat);
  return [
    fill(gettext("%(name)s: %(card)s. %(down)s face down, %(up)s face up."), { name: player.name, card, down, up }),
    table.turn === seat && event.type !== "ended" && gettext("Flips next."),
    state.dealer === seat && `${gettext("Dealer")}.`,
    bot && `${gettext("Bot")}.`,
    !bot && player.away && `${gettext("Away")}.`,
    state.handicaps[seat] && `${headStart(state.handicaps[seat])}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(frame: Frame, deck: Deck) => string} Empty when there is no pot. */
export function describePot({ table: { pot } }, deck) {
  if (!pot.top) return "";
  const sentence = ngettext("Pot: %(card)s. %(count)s card.", "Pot: %(card)s. %(count)s cards.", pot.size);
  return fill(sentence, { card: cardName(pot.top, deck), count: pot.size });
}
