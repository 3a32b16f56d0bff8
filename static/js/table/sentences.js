// What happened, in words that every game uses: for the line under the table, for screen readers and for replays.

import { decimal, fill, gettext, listOf, pgettext } from "../lib/i18n.js";

/** @import { Audience, Called, Frame, Mistake, Race } from "./types.js" */

const LISTED_CALLS = 2;

/** @type {(text: string) => string} */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @type {(ms: number) => string} */
export const milliseconds = (ms) => unbroken(fill(gettext("%(number)s ms"), { number: Math.round(ms) }));

/** @type {(ms: number) => string} */
export const seconds = (ms) => unbroken(fill(gettext("%(number)s s"), { number: decimal(Math.ceil(ms / 100) / 10) }));

/** @type {(ms: number) => string} "2:07" */
export function clock(ms) {
  const whole = Math.floor(ms / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @type {(ms: number) => string} A handicap, as the kindness that it is. */
export const headStart = (ms) => fill(gettext("Gives a head start of %(time)s"), { time: seconds(ms) });

/** @type {(seats: number[], audience: Audience) => string} */
export function names(seats, { players }) {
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
  return times.join(`${pgettext("between phrases", ",")} `);
}

/** @type {(mistake: Mistake | undefined) => string} */
export function whyWrong(mistake) {
  if (mistake?.why === "wrong_word") return gettext("That pair needed the other word.");
  if (mistake?.why === "too_quick") return gettext("Too soon: that came before the card.");
  return gettext("There was no pair.");
}

/** @type {(winners: number[], audience: Audience) => string} */
export function whoWon(winners, audience) {
  if (!winners.length || audience.players.length === 1) return gettext("The match is over.");
  if (winners.length > 1) return fill(gettext("%(names)s share the win!"), { names: names(winners, audience) });
  if (winners[0] === audience.you) return gettext("You win!");
  return fill(gettext("%(name)s wins!"), { name: names(winners, audience) });
}

/** @type {(call: Called, frame: Frame, audience: Audience) => string} */
function describeCall(call, frame, { players, you, junior }) {
  const values = { name: players[call.seat].name, time: milliseconds(call.credited_ms) };
  const yours = call.seat === you;
  if (call.verdict === "right") {
    return fill(junior ? gettext("%(name)s calls.") : gettext("%(name)s calls after %(time)s."), values);
  }
  if (call.verdict === "wrong") {
    return `${yours ? gettext("Oops!") : fill(gettext("Oops, %(name)s!"), values)} ${whyWrong(frame.mistake)}`;
  }
  if (yours) return gettext("Just too late. That costs nothing.");
  return fill(gettext("%(name)s was just too late. That costs nothing."), values);
}

/** @type {(frame: Frame, audience: Audience) => string} The events that every game has. */
export function describeAnyGame(frame, audience) {
  const { event, outcome } = frame;
  switch (event.type) {
    case "called":
      return describeCall(event, frame, audience);
    case "left":
      return fill(gettext("%(name)s has left. A bot plays on."), { name: audience.players[event.seat].name });
    case "paused":
      return gettext("The match is paused.");
    case "resumed":
      return gettext("Play goes on.");
    default:
      // The sentences are the result page's: see games/web/site/catalog.py.
      return outcome ? `${pgettext("ending", outcome.ending)} ${whoWon(outcome.winners, audience)}` : "";
  }
}

/** @type {(frame: Frame, seat: number, audience: Omit<Audience, "you">) => string[]} Who plays a seat, and how. */
export function describePlayer({ state }, seat, { players, junior }) {
  const bot = players[seat].bot || state.left.includes(seat);
  return [
    bot ? `${players[seat].ghost ? gettext("Ghost") : gettext("Bot")}.` : "",
    !bot && players[seat].away ? `${gettext("Away")}.` : "",
    !junior && state.handicaps[seat] ? `${headStart(state.handicaps[seat])}.` : "",
  ].filter(Boolean);
}
