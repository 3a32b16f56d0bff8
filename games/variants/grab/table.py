"""Where the cards lie. A table never changes: `apply` makes the next one, and trusts the event to be legal."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import Card, Pile, deal, rank_of
from games.engine.events import BaseEvent
from games.engine.hands.events import Dealt, Flipped, Out, Won
from games.variants.grab.events import Paid, Redealt
from games.variants.grab.house_rules import HouseRule


class Table(Struct, frozen=True):
    # Each seat's face-down cards, top first.
    hands: tuple[Pile, ...] = ()
    # The pile in the middle: its face-up cards, the newest last, and under them those that were paid.
    up: Pile = ()
    buried: Pile = ()
    dealer: int = 0
    # Who flips next, if they have a card.
    due: int = 0
    out: tuple[int, ...] = ()

    @property
    def middle(self) -> Pile:
        return self.buried + self.up

    @property
    def turn(self) -> int | None:
        return next((seat for seat in self._clockwise() if self.hands[seat]), None)

    def shares(self, cards: Sequence[Card]) -> tuple[Pile, ...]:
        """These cards, dealt to those who are in, starting with the next to flip."""
        seats = [seat for seat in self._clockwise() if seat not in self.out]
        dealt = dict(zip(seats, deal(list(cards), len(seats), dealer=-1), strict=True))
        return tuple(dealt.get(seat, ()) for seat in range(len(self.hands)))

    def pair(self, house_rules: Iterable[HouseRule]) -> Pile:
        """The top cards that count as a pair, if any do."""
        if len(self.up) > 1 and rank_of(self.up[-1]) == rank_of(self.up[-2]):
            return self.up[-2:]
        for rule in house_rules:
            count = len(rule.choice.picture)
            if len(self.up) >= count and rule.holds("".join(map(rank_of, self.up[-count:]))):
                return self.up[-count:]
        return ()

    def _clockwise(self) -> list[int]:
        return [(self.due + step) % len(self.hands) for step in range(len(self.hands))]


def apply(table: Table, event: BaseEvent) -> Table:
    match event:
        case Flipped(seat=seat, card=card):
            return replace(_with_hand(table, seat, table.hands[seat][1:]), up=(*table.up, card), due=seat + 1)
        case Dealt(dealer=dealer, piles=piles):
            return Table(piles, dealer=dealer, due=dealer + 1)
        case Won(seat=seat, cards=cards):
            return replace(_with_hand(table, seat, table.hands[seat] + cards), up=(), buried=(), due=seat)
        case Paid(seat=seat, cards=cards):
            return replace(_with_hand(table, seat, table.hands[seat][len(cards) :]), buried=cards + table.buried)
        case Redealt(piles=piles):
            return replace(table, hands=piles, up=(), buried=())
        case Out(seat=seat):
            return replace(table, out=(*table.out, seat))
        case _:
            return table


def _with_hand(table: Table, seat: int, hand: Pile) -> Table:
    return replace(table, hands=(*table.hands[:seat], hand, *table.hands[seat + 1 :]))
