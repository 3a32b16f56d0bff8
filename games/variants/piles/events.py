from collections.abc import Sequence
from typing import TypeAlias

from games.engine.cards import Card, Pile
from games.engine.events import BaseEvent, Count, Ended, Left, Paused, Resumed
from games.engine.hands.events import Called, Dealt, Flipped, Out, Payment, Tied, Won, counted


class Recycled(BaseEvent, frozen=True, kw_only=True):
    secret = "pile"
    seat: Count
    pile: Pile

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} shuffles {counted(self.pile)} into a new pile."


class Paid(Payment, frozen=True, kw_only=True):
    secret = "card"
    to: Count
    card: Card

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} pays a card to {names[self.to]}."


Event: TypeAlias = Dealt | Recycled | Flipped | Called | Won | Tied | Paid | Out | Left | Paused | Resumed | Ended
