"""The facts of a match. They record outcomes, shuffles included, so folding them needs no randomness.

These are the events of every game. Each adds its own, among which are a `dealt` and a `flipped`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

if TYPE_CHECKING:
    from games.engine.deck import Deck

Word: TypeAlias = Literal["snap", "pot"]
Verdict: TypeAlias = Literal["right", "late", "wrong"]
Reason: TypeAlias = Literal[
    "all_cards", "stalemate", "draw", "time", "flip_limit", "last_pair", "last_in", "abandoned", "stopped"
]
# The upper bound is what a database's integer column holds.
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    # The field that holds face-down cards, and that no frame has.
    secret: ClassVar[str] = ""
    settles_a_race: ClassVar[bool] = False

    seq: Count
    at_ms: Count

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def doers(self) -> Sequence[int]:
        """The seats whose own doing it is."""
        return [self.seat] if hasattr(self, "seat") else []

    def describe(self, names: Sequence[str], deck: "Deck | None") -> str:
        """For the admin. It names no card but one that is being turned face up."""
        raise NotImplementedError


class Called(BaseEvent, frozen=True, kw_only=True):
    seat: Count
    # A game with one word leaves it out of its logs.
    word: Word = "snap"
    flip: Count
    verdict: Verdict
    claimed_ms: Count
    observed_ms: Count
    credited_ms: Count
    allowance_ms: Count | None = None
    handicap_ms: Count | None = None

    @property
    def deed(self) -> str:
        return "slaps"

    def describe(self, names: Sequence[str], deck: object) -> str:
        return (
            f"{names[self.seat]} {self.deed} on flip {self.flip}: {self.verdict}. Claimed "
            f"{self.claimed_ms} ms, observed {self.observed_ms} ms, credited {self.credited_ms} ms."
        )


class Left(BaseEvent, frozen=True, kw_only=True):
    seat: Count

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"{names[self.seat]} leaves, and a bot takes over."


class Paused(BaseEvent, frozen=True, kw_only=True):
    def describe(self, names: Sequence[str], deck: object) -> str:
        return "The match pauses."


class Resumed(BaseEvent, frozen=True, kw_only=True):
    def describe(self, names: Sequence[str], deck: object) -> str:
        return "The match resumes."


class Ended(BaseEvent, frozen=True, kw_only=True):
    reason: Reason
    winners: tuple[Count, ...]

    def describe(self, names: Sequence[str], deck: object) -> str:
        return f"The match ends ({self.reason.replace('_', ' ')}), won by {listed(self.winners, names)}."


def listed(seats: Sequence[int], names: Sequence[str]) -> str:
    return " and ".join(names[seat] for seat in seats) or "nobody"
