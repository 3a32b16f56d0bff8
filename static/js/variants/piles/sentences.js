// The piles game, in words.

import { cardName } from "../../lib/cards.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { describeHand, describeHands } from "../../table/hands/sentences.js";
import { raceTimes, whyWrong } from "../../table/sentences.js";

/** @import { Audience, Deck, Frame, Options } from "../../table/types.js" */

/** @type {(seat: number, to: number, count: number, audience: Audience) => string} */
function describePayment(seat, to, count, { players, you }) {
  const values = { name: players[seat].name, receiver: players[to].name, count };
  if (count > 1) {
    const sentence =
      seat === you
        ? ngettext("Mistakes add up: you give %(count)s card.", "Mistakes add up: you give %(count)s cards.", count)
        : ngettext("%(name)s gives %(count)s card this time.", "%(name)s gives %(count)s cards this time.", count);
    return fill(sentence, values);
  }
  if (seat === you) return fill(gettext("You give a card to %(receiver)s."), values);
  if (to === you) return fill(gettext("%(name)s gives you a card."), values);
  return fill(gettext("%(name)s gives a card to %(receiver)s."), values);
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeRace({ event }, { players, you }) {
  if (event.type !== "won") return gettext("A tie!");
  if (event.seat === you) return gettext("You take the cards!");
  return fill(gettext("%(name)s takes the cards."), { name: players[event.seat].name });
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describe(frame, audience) {
  const { event, race } = frame;
  if (race && audience.junior) return describeRace(frame, audience);
  const name = "seat" in event ? audience.players[event.seat].name : "";
  const times = race ? raceTimes(race, audience) : "";
  switch (event.type) {
    case "recycled":
      return fill(gettext("%(name)s shuffles their pile."), { name });
    case "tied":
      return fill(gettext("%(times)s: a tie! The cards go to the pot."), { times });
    case "paid":
      return `${whyWrong(frame.mistake)} ${describePayment(event.seat, event.to, frame.payment?.of ?? 1, audience)}`;
    default:
      return describeHands(frame, audience);
  }
}

/** @type {(frame: Frame, seat: number, options: Options) => string} An empty hand only looks like the end. */
export function advice({ event, table, state }, seat, { comeback }) {
  const { down, up } = table.seats[seat];
  if (!comeback || down || up || state.out.includes(seat) || !["won", "tied", "paid"].includes(event.type)) return "";
  return gettext("No cards? You can still win some back");
}

/** @type {(frame: Frame, seat: number, audience: Omit<Audience, "you">) => string} All that a seat shows. */
export function describeSeat(frame, seat, audience) {
  const [{ down, up, top }, { name }] = [frame.table.seats[seat], audience.players[seat]];
  const card = top ? cardName(top, audience.deck) : gettext("no card");
  const cards = fill(gettext("%(name)s: %(card)s. %(down)s face down, %(up)s face up."), { name, card, down, up });
  return describeHand(frame, seat, cards, audience);
}

/** @type {(frame: Frame, deck: Deck) => string} Empty when there is no pot. */
export function describePot({ table: { pot } }, deck) {
  if (!pot.top) return "";
  const sentence = ngettext("Pot: %(card)s. %(count)s card.", "Pot: %(card)s. %(count)s cards.", pot.size);
  return fill(sentence, { card: cardName(pot.top, deck), count: pot.size });
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeTable(frame, audience) {
  const seats = audience.players.map((_, seat) => describeSeat(frame, seat, audience));
  return [...seats, describePot(frame, audience.deck)].join(" ");
}
