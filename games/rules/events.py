"""The facts of a match. They record outcomes, shuffles included, so folding them needs no randomness.

These are the piles game's. One pile shares the last four.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.rules.cards import Card, Pile

Word: TypeAlias = Literal["snap", "pot"]
Verdict: TypeAlias = Literal["right", "late", "wrong"]
Reason: TypeAlias = Literal["all_cards", "stalemate", "draw", "time", "flip_limit", "last_pair", "abandoned", "stopped"]
# The upper bound is what a database's integer column holds.
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    seq: Count
    at_ms: Count

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Dealt(BaseEvent, frozen=True, kw_only=True):
    dealer: Count
    piles: tuple[Pile, ...]


class Recycled(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    pile: Pile


class Flipped(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    card: Card
    auto: bool


class Called(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    word: Word
    flip: Count
    verdict: Verdict
    claimed_ms: Count
    observed_ms: Count
    credited_ms: Count
    allowance_ms: Count | None = None
    handicap_ms: Count | None = None


class Won(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    cards: Pile
    # In an even match, everybody's handicap from here on.
    handicaps: tuple[Count, ...] | None = None
    # The seats that had no fair chance at this race, and were not in it.
    away: tuple[Count, ...] = ()


class Tied(BaseEvent, frozen=True, kw_only=True):
    seats: tuple[Count, ...]
    cards: Pile
    away: tuple[Count, ...] = ()


class Paid(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    to: Count
    card: Card


class Out(BaseEvent, frozen=True, kw_only=True):
    seat: Count


class Left(BaseEvent, frozen=True, kw_only=True):
    seat: Count


class Paused(BaseEvent, frozen=True, kw_only=True):
    pass


class Resumed(BaseEvent, frozen=True, kw_only=True):
    pass


class Ended(BaseEvent, frozen=True, kw_only=True):
    reason: Reason
    winners: tuple[Count, ...]


Event: TypeAlias = Dealt | Recycled | Flipped | Called | Won | Tied | Paid | Out | Left | Paused | Resumed | Ended
