from collections.abc import Sequence
from typing import TypeAlias

from games.engine.cards import Pile
from games.engine.events import BaseEvent, Ended, Left, Paused, Resumed
from games.engine.hands.events import Called, Dealt, Flipped, Out, Payment, Won, counted


class Paid(Payment, frozen=True, kw_only=True):
    secret = "cards"
    cards: Pile

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} puts {counted(self.cards)} under the pile."


class Redealt(BaseEvent, frozen=True, kw_only=True):
    secret = "piles"
    piles: tuple[Pile, ...]

    def describe(self, names: Sequence[str], deck: object) -> str:
        return "The pile is shuffled and dealt again."


Event: TypeAlias = Dealt | Flipped | Called | Won | Paid | Redealt | Out | Left | Paused | Resumed | Ended
