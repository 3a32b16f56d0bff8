from collections.abc import Sequence
from typing import TypeAlias

from games.engine import events
from games.engine.cards import Card, Pile
from games.engine.events import BaseEvent, Count, Ended, Left, Paused, Resumed, Word, listed


class Dealt(BaseEvent, frozen=True, kw_only=True):
    secret = "piles"
    dealer: Count
    piles: tuple[Pile, ...]

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.dealer]} deals."


class Recycled(BaseEvent, frozen=True, kw_only=True):
    secret = "pile"
    seat: Count
    pile: Pile

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} shuffles {_counted(self.pile)} into a new pile."


class Flipped(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    card: Card
    auto: bool

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} flips {self.card}{' (automatic)' * self.auto}."


class Called(events.Called, frozen=True, kw_only=True):
    word: Word

    @property
    def deed(self) -> str:
        return f"calls “{self.word}”"


class Won(BaseEvent, frozen=True, kw_only=True):
    settles_a_race = True
    seat: Count
    cards: Pile
    # In an even match, everybody's handicap from here on.
    handicaps: tuple[Count, ...] | None = None
    # The seats that had no fair chance at this race, and were not in it.
    away: tuple[Count, ...] = ()

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} wins {_counted(self.cards)}."


class Tied(BaseEvent, frozen=True, kw_only=True):
    settles_a_race = True
    seats: tuple[Count, ...]
    cards: Pile
    away: tuple[Count, ...] = ()

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{listed(self.seats, names)} tie for {_counted(self.cards)}."


class Paid(BaseEvent, frozen=True, kw_only=True):
    secret = "card"
    seat: Count
    to: Count
    card: Card

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} pays a card to {names[self.to]}."


class Out(BaseEvent, frozen=True, kw_only=True):
    seat: Count

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} is out."


Event: TypeAlias = Dealt | Recycled | Flipped | Called | Won | Tied | Paid | Out | Left | Paused | Resumed | Ended


def _counted(cards: Pile) -> str:
    return f"{len(cards)} card{'s' * (len(cards) != 1)}"
