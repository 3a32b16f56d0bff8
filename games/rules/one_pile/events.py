"""The facts of a One pile match. A card is its id in the deck."""

from typing import TypeAlias

from games.rules.events import BaseEvent, Count, Ended, Left, Paused, Resumed, Verdict


class Dealt(BaseEvent, frozen=True, kw_only=True):
    run: tuple[str, ...]
    # Whether a Snap time leaves out the pairs that a seat was away for. Without this, they cost as much as a miss.
    away_is_free: bool = False


class Flipped(BaseEvent, frozen=True, kw_only=True):
    card: str


class Called(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    flip: Count
    verdict: Verdict
    claimed_ms: Count
    observed_ms: Count
    credited_ms: Count
    allowance_ms: Count | None = None
    handicap_ms: Count | None = None


class Scored(BaseEvent, frozen=True, kw_only=True):
    flip: Count
    quickest: tuple[Count, ...]
    # Everybody's total.
    stars: tuple[Count, ...]
    # In an even match, everybody's handicap from here on.
    handicaps: tuple[Count, ...] | None = None
    # The seats that had no fair chance at this pair, and did not find it.
    away: tuple[Count, ...] = ()


Event: TypeAlias = Dealt | Flipped | Called | Scored | Left | Paused | Resumed | Ended
