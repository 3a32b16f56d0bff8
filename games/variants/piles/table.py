"""Where the cards lie. A table never changes: `apply` makes the next one, and trusts the event to be legal."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import Card, Pile
from games.engine.events import BaseEvent
from games.engine.hands.events import Dealt, Flipped, Out, Tied, Won
from games.variants.piles.events import Paid, Recycled


class Hand(Struct, frozen=True):
    """One seat's cards. As in the log, `down` lists its top card first and `up` its top card last."""

    down: Pile = ()
    up: Pile = ()

    @property
    def top(self) -> Card | None:
        return self.up[-1] if self.up else None

    @property
    def size(self) -> int:
        return len(self.down) + len(self.up)


class Table(Struct, frozen=True):
    hands: tuple[Hand, ...] = ()
    pot: Pile = ()
    dealer: int = 0
    # The latest flipper; the dealer before the first flip, so that play starts on their left.
    flipper: int = 0
    out: tuple[int, ...] = ()

    @property
    def pot_top(self) -> Card | None:
        return self.pot[-1] if self.pot else None

    @property
    def holders(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand.down or hand.up]

    @property
    def turn(self) -> int:
        return self.nearest_holder(self.flipper, step=1, default=self.flipper)

    def nearest_holder(self, seat: int, *, step: int, default: int) -> int:
        """The first other seat with cards, going left (`step` 1) or right (-1)."""
        count = len(self.hands)
        for distance in range(1, count):
            other = (seat + step * distance) % count
            if self.hands[other].size:
                return other
        return default


def apply(table: Table, event: BaseEvent) -> Table:
    match event:
        case Flipped(seat=seat, card=card):
            hand = table.hands[seat]
            return replace(_with_hand(table, seat, Hand(hand.down[1:], (*hand.up, card))), flipper=seat)
        case Dealt(dealer=dealer, piles=piles):
            return Table(tuple(Hand(pile) for pile in piles), dealer=dealer, flipper=dealer)
        case Recycled(seat=seat, pile=pile):
            return _with_hand(table, seat, Hand(pile))
        case Won(seat=seat, cards=cards):
            return _put_under(_without_piles(table, cards), seat, cards)
        case Tied(cards=cards):
            return replace(_without_piles(table, cards), pot=table.pot + cards)
        case Paid(seat=seat, to=to, card=card):
            hand = table.hands[seat]
            rest = Hand(hand.down[1:], hand.up) if hand.down else Hand((), hand.up[1:])
            return _put_under(_with_hand(table, seat, rest), to, (card,))
        case Out(seat=seat):
            return replace(table, out=(*table.out, seat))
        case _:
            return table


def _with_hand(table: Table, seat: int, hand: Hand) -> Table:
    return replace(table, hands=(*table.hands[:seat], hand, *table.hands[seat + 1 :]))


def _put_under(table: Table, seat: int, cards: Pile) -> Table:
    hand = table.hands[seat]
    return _with_hand(table, seat, Hand(hand.down + cards, hand.up))


def _without_piles(table: Table, cards: Pile) -> Table:
    hands = tuple(Hand(hand.down) if hand.top in cards else hand for hand in table.hands)
    return replace(table, hands=hands, pot=() if table.pot_top in cards else table.pot)
