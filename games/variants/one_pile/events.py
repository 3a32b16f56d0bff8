"""A card is its id in the deck."""

from collections.abc import Sequence
from typing import TypeAlias

from games.engine.deck import Deck
from games.engine.events import BaseEvent, Called, Count, Ended, Left, Paused, Resumed, listed


class Dealt(BaseEvent, frozen=True, kw_only=True):
    secret = "run"
    run: tuple[str, ...]
    # Whether a Snap time leaves out the pairs that a seat was away for. Without this, they cost as much as a miss.
    away_is_free: bool = False

    def describe(self, names: Sequence[str], deck: object) -> str:
        return "The run is drawn."


class Flipped(BaseEvent, frozen=True, kw_only=True):
    card: str

    def describe(self, names: Sequence[str], deck: Deck | None) -> str:
        assert deck
        return f"The table turns “{deck.cards[self.card].text}”."


class Scored(BaseEvent, frozen=True, kw_only=True):
    settles_a_race = True
    flip: Count
    quickest: tuple[Count, ...]
    # Everybody's total.
    stars: tuple[Count, ...]
    # In an even match, everybody's handicap from here on.
    handicaps: tuple[Count, ...] | None = None
    # The seats that had no fair chance at this pair, and did not find it.
    away: tuple[Count, ...] = ()

    @property
    def doers(self) -> Sequence[int]:
        return self.quickest

    def describe(self, names: Sequence[str], deck: object) -> str:
        stars = ", ".join(map(str, self.stars))
        return f"The pair is scored. Quickest: {listed(self.quickest, names)}. Stars: {stars}."


Event: TypeAlias = Dealt | Flipped | Called | Scored | Left | Paused | Resumed | Ended
