"""All that is said on the bus, and where.

Two releases run side by side in a rolling upgrade. So no tag or field is ever renamed, a new field has a default, and
whatever a process does not understand it drops.
"""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias

import msgspec
from msgspec import Struct, field

from games.record.frames import Frame
from games.rules.events import Word

SITE_GROUP = "site"


def match_group(code: str) -> str:
    return f"match.{code}"


def host_group(code: str) -> str:
    return f"host.{code}"


# A process's origin on the bus, and a connection's id in it.
Sender: TypeAlias = tuple[str, int]


class Tagged(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    pass


# On a match's group, from its host


class Frames(Tagged, frozen=True):
    texts: list[str]
    seq: int
    out: list[int]

    @classmethod
    def of(cls, frames: Sequence[Frame]) -> Self:
        """Each frame is encoded here, once, for every socket. Rooms need only the little that goes beside the texts."""
        texts = [msgspec.json.encode(frame).decode() for frame in frames]
        return cls(texts, frames[-1]["seq"], list(frames[-1]["state"]["out"]))


class Countdown(Tagged, frozen=True):
    ms: int | None


class RollCall(Tagged, frozen=True, tag="roll_call"):
    pass


class Refusal(Tagged, frozen=True, tag="refused"):
    to: Sender
    code: str


# On a match's group, from its rooms


class Report(Tagged, frozen=True, tag="presence"):
    origin: str = field(name="from")
    # Each player's id and largest allowance. Pairs, because Redis's serializer takes no integer keys.
    players: list[tuple[int, int]]
    watchers: int


class Emoji(Tagged, frozen=True):
    seat: int
    emoji: str


# On a host's group, from its rooms


class Flip(Tagged, frozen=True):
    sender: Sender
    seat: int
    flip: int


class Call(Tagged, frozen=True):
    sender: Sender
    seat: int
    flip: int
    word: Word
    claimed_ms: int
    allowance_ms: int


# Notices, from the services


class Changed(Tagged, frozen=True):
    """On a match's group: read its row again."""


class SignedOut(Tagged, frozen=True, tag="close"):
    """On the site's group: this player's or session's sockets no longer know who is on them."""

    player: int | None = None
    session: str | None = None


BusMessage: TypeAlias = Frames | Countdown | RollCall | Refusal | Report | Emoji | Flip | Call | Changed | SignedOut


def pack(group: str, message: BusMessage, origin: str = "") -> dict[str, Any]:
    return {**msgspec.to_builtins(message), "group": group, "origin": origin}


def unpack(packed: dict[str, Any]) -> BusMessage | None:
    try:
        message: BusMessage = msgspec.convert(packed, BusMessage)
    except msgspec.ValidationError:
        return None
    return message
