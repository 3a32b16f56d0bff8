// Grab the pile, in words.

import { cardName } from "../../lib/cards.js";
import { fill, gettext, listOf, ngettext } from "../../lib/i18n.js";
import { describeHand, describeHands } from "../../table/hands/sentences.js";
import { whyWrong } from "../../table/sentences.js";

/** @import { Audience, Deck, Frame } from "../../table/types.js" */

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeRace({ event }, { players, you }) {
  if (event.type !== "won") return "";
  if (event.seat === you) return gettext("You grab the pile, and flip next!");
  return fill(gettext("%(name)s grabs the pile."), { name: players[event.seat].name });
}

/** @type {(seat: number, count: number, audience: Audience) => string} */
export function describePayment(seat, count, { players, you }) {
  const sentence =
    seat === you
      ? ngettext("You put %(count)s card under the pile.", "You put %(count)s cards under the pile.", count)
      : ngettext(
          "%(name)s puts %(count)s card under the pile.",
          "%(name)s puts %(count)s cards under the pile.",
          count,
        );
  return fill(sentence, { name: players[seat].name, count });
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describe(frame, audience) {
  const { event, race, mistake, cost = 1 } = frame;
  if (race && audience.junior) return describeRace(frame, audience);
  if (event.type === "paid") return `${whyWrong(mistake)} ${describePayment(event.seat, cost, audience)}`;
  if (event.type === "redealt") return gettext("Nobody has a card left. The pile is dealt again.");
  return describeHands(frame, audience);
}

/** @type {(frame: Frame, seat: number) => string} An empty hand only looks like the end. */
export function advice({ event, table, state }, seat) {
  const isNews = ["flipped", "paid"].includes(event.type) && "seat" in event && event.seat === seat;
  const isEmpty = !table.seats[seat].down && !state.out.includes(seat);
  return isEmpty && (isNews || event.type === "won") ? gettext("No cards? You can still win some back") : "";
}

/** @type {(frame: Frame, seat: number, audience: Omit<Audience, "you">) => string} */
export function describeSeat(frame, seat, audience) {
  const [{ name }, count] = [audience.players[seat], frame.table.seats[seat].down];
  const cards = fill(ngettext("%(name)s: %(count)s card.", "%(name)s: %(count)s cards.", count), { name, count });
  return describeHand(frame, seat, cards, audience);
}

/** @type {(frame: Frame, deck: Deck) => string} */
export function describePile({ table: { middle } }, deck) {
  const { size: count, top } = middle;
  if (!count) return gettext("The pile is empty.");
  const size = fill(ngettext("The pile has %(count)s card.", "The pile has %(count)s cards.", count), { count });
  const cards = listOf(top.map((card) => cardName(card, deck)));
  return top.length ? `${fill(gettext("On the pile: %(cards)s."), { cards })} ${size}` : size;
}

/** @type {(frame: Frame, audience: Audience) => string} */
export function describeTable(frame, audience) {
  const seats = audience.players.map((_, seat) => describeSeat(frame, seat, audience));
  return [describePile(frame, audience.deck), ...seats].join(" ");
}
