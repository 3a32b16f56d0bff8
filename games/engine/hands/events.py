from collections.abc import Sequence

from games.engine import events
from games.engine.cards import Card, Pile
from games.engine.events import BaseEvent, Count, Word, listed


class Dealt(BaseEvent, frozen=True, kw_only=True):
    secret = "piles"
    dealer: Count
    piles: tuple[Pile, ...]

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.dealer]} deals."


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
        return f"{names[self.seat]} wins {counted(self.cards)}."


class Tied(BaseEvent, frozen=True, kw_only=True):
    settles_a_race = True
    seats: tuple[Count, ...]
    cards: Pile
    away: tuple[Count, ...] = ()

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{listed(self.seats, names)} tie for {counted(self.cards)}."


class Payment(BaseEvent, frozen=True, kw_only=True):
    """For the oldest mistake that is still open. A game's `paid` says which cards go where."""

    seat: Count


class Out(BaseEvent, frozen=True, kw_only=True):
    seat: Count

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} is out."


def counted(cards: Pile) -> str:
    return f"{len(cards)} card{'s' * (len(cards) != 1)}"
