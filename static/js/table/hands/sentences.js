// What happens wherever players hold cards, in words.

import { cardName } from "../../lib/cards.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { describeAnyGame, describePlayer, raceTimes } from "../sentences.js";

/** @import { Audience, Frame } from "../types.js" */

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeHands(frame, audience) {
  const { event, race } = frame;
  const name = "seat" in event ? audience.players[event.seat].name : "";
  const yours = "seat" in event && event.seat === audience.you;
  const times = race ? raceTimes(race, audience) : "";
  switch (event.type) {
    case "dealt":
      if (audience.junior) return gettext("Here come the cards.");
      return fill(gettext("%(name)s deals."), { name: audience.players[event.dealer].name });
    case "flipped":
      return fill(gettext("%(name)s flips: %(card)s."), { name, card: cardName(event.card, audience.deck) });
    case "won": {
      const count = event.cards.length;
      const sentence = yours
        ? ngettext("%(times)s: you win %(count)s card!", "%(times)s: you win %(count)s cards!", count)
        : ngettext("%(times)s: %(name)s wins %(count)s card.", "%(times)s: %(name)s wins %(count)s cards.", count);
      return fill(sentence, { times, name, count });
    }
    case "out":
      return yours ? gettext("You are out. Stay and watch!") : fill(gettext("%(name)s is out."), { name });
    default:
      return describeAnyGame(frame, audience);
  }
}

/** @type {(frame: Frame, seat: number, cards: string, audience: Omit<Audience, "you">) => string} All that a seat shows. */
export function describeHand(frame, seat, cards, audience) {
  const { event, table, state } = frame;
  if (state.out.includes(seat)) return fill(gettext("%(name)s is out."), { name: audience.players[seat].name });
  return [
    cards,
    table.turn === seat && event.type !== "ended" && gettext("Flips next."),
    state.dealer === seat && !audience.junior && `${gettext("Dealer")}.`,
    ...describePlayer(frame, seat, audience),
  ]
    .filter(Boolean)
    .join(" ");
}
