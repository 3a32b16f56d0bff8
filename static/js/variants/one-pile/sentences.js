// One pile, in words.

import { fill, gettext, isolated, listOf, ngettext } from "../../lib/i18n.js";
import { examplePair, faceName } from "../../table/decks/faces.js";
import { describeAnyGame, describePlayer, names, raceTimes } from "../../table/sentences.js";

/** @import { Audience, Frame, Setting } from "../../table/types.js" */
/** @typedef {Omit<Audience, "you">} Onlookers */

/** @type {(frame: Frame) => number[]} Whoever slapped in time. */
export const scorers = ({ race }) => race?.calls.map((call) => call.seat) ?? [];

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeRace(frame, audience) {
  const [{ event }, { you }, seats] = [frame, audience, scorers(frame)];
  const quickest = event.type === "scored" ? event.quickest : [];
  if (!seats.length) return gettext("That was a pair!");
  if (you !== null && quickest.includes(you)) return gettext("Two stars for you!");
  if (you !== null && seats.includes(you)) return gettext("A star for you!");
  if (!quickest.length) return fill(gettext("A star for %(name)s!"), { name: names(seats, audience) });
  return fill(gettext("Two stars for %(names)s!"), { names: names(quickest, audience) });
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describe(frame, audience) {
  const { event, race } = frame;
  switch (event.type) {
    case "dealt":
      return gettext("Here come the cards.");
    case "flipped":
      return describePile(frame, audience);
    case "scored": {
      const times = race?.calls.length && !audience.junior ? ` ${raceTimes(race, audience)}` : "";
      return describeRace(frame, audience) + times;
    }
    default:
      return describeAnyGame(frame, audience);
  }
}

/** @type {(frame: Frame, look: Pick<Setting, "matchDeck">) => string} */
export function describePile({ table }, { matchDeck }) {
  const cards = table.pile.map((card) => isolated(faceName(card, matchDeck)));
  return cards.length
    ? fill(gettext("On the pile: %(cards)s."), { cards: listOf(cards) })
    : gettext("The pile is empty.");
}

/** @type {(frame: Frame, seat: number, audience: Onlookers) => string} */
export function describeSeat(frame, seat, audience) {
  const [{ name }, count] = [audience.players[seat], frame.state.stars[seat]];
  const stars = fill(ngettext("%(name)s: %(count)s star.", "%(name)s: %(count)s stars.", count), { name, count });
  return [stars, ...describePlayer(frame, seat, audience)].join(" ");
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeTable(frame, audience) {
  const seats = audience.players.map((_, seat) => describeSeat(frame, seat, audience));
  return [describePile(frame, audience), ...seats].join(" ");
}

/** @type {(look: Pick<Setting, "matchDeck">) => string} */
export function lesson({ matchDeck }) {
  if (matchDeck?.sum !== undefined) return fill(gettext("Two that make %(sum)s? Snap!"), { sum: matchDeck.sum });
  const shown = new Set(
    examplePair(matchDeck).map((card) => faceName(card, matchDeck) + matchDeck?.cards[card].picture),
  );
  return shown.size > 1 ? gettext("Two that go together? Snap!") : gettext("Two the same? Snap!");
}
