"""All that is said on the bus, and where. The services add their notices."""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias, get_args

import msgspec

from games.engine.events import Word
from games.engine.frames import Frame
from games.services.common.notices import Changed, SignedOut, Tagged


def host_group(code: str) -> str:
    return f"host.{code}"


def process_group(origin: str) -> str:
    return f"process.{origin}"


# A process's origin on the bus, and a connection's id in it.
Sender: TypeAlias = tuple[str, int]


# On a match's group, from its host


class Frames(Tagged, frozen=True):
    texts: list[str]
    seq: int
    out: list[int]
    # The card that can be called on afterwards, if play is running, and how long it has been showing.
    flip: int | None = None
    spent_ms: int = 0
    resumes: bool = False
    # Whether a pair shows afterwards.
    pair: bool = False

    @classmethod
    def of(cls, frames: Sequence[Frame], *, pair: bool = False) -> Self:
        """Each frame is encoded here, once, for every socket. Rooms need only the little that goes beside the texts."""
        texts = [msgspec.json.encode(frame).decode() for frame in frames]
        event, table, state = (frames[-1][part] for part in ("event", "table", "state"))
        return cls(
            texts,
            event["seq"],
            list(state["out"]),
            flip=None if state["paused"] else table["flip"],
            spent_ms=event["at_ms"] - state["flip_at_ms"],
            resumes=any(frame["event"]["type"] == "resumed" for frame in frames),
            pair=pair,
        )


class Countdown(Tagged, frozen=True):
    ms: int | None


class RollCall(Tagged, frozen=True):
    pass


class Question(Tagged, frozen=True):
    """Has each room, having shown all up to `seq`, read every call that came within `spent_ms` of showing `flip`?"""

    origin: str
    number: int
    seq: int
    flip: int
    spent_ms: int
    # Whether those who have not called are about to miss a pair, so that it matters if they could have.
    last_chance: bool = False


class Holdup(Tagged, frozen=True):
    """This match cannot go on for now. Said again every second."""


class Refusal(Tagged, frozen=True):
    to: Sender
    code: str


class Time(Tagged, frozen=True):
    to: Sender
    at_ms: int


# On a match's group, from its rooms


class Report(Tagged, frozen=True):
    origin: str
    # Each player's id and largest allowance. Pairs, because Redis's serializer takes no integer keys.
    players: list[tuple[int, int]]
    watchers: int
    # Those of the watchers that are big screens, and will never ask for a seat.
    screens: int = 0


class Emoji(Tagged, frozen=True):
    seat: int
    emoji: str


# On a host's group, from its rooms


class WhatTime(Tagged, frozen=True):
    """For a socket that has just opened. The newest frame may be many seconds old."""

    sender: Sender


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
    # None if the room did not see that card come.
    observed_ms: int | None = None


# On a match's group, from a room that was asked


class Answer(Tagged, frozen=True):
    """Yes, to the question of that number. It repeats the latest calls, for a host that has missed them."""

    origin: str
    number: int
    calls: list[Call]
    # The seats that were in this room when it showed that flip.
    witnesses: list[int]
    # Those of them whose devices have shown that its pair came through in time.
    reached: list[int]


BusMessage: TypeAlias = (
    Frames
    | Countdown
    | RollCall
    | Question
    | Holdup
    | Refusal
    | Time
    | Report
    | Emoji
    | WhatTime
    | Flip
    | Call
    | Answer
    | Changed
    | SignedOut
)
# Given the union, msgspec would work it out again for every message.
_KINDS = {kind.__struct_config__.tag: kind for kind in get_args(BusMessage)}


def unpack(packed: dict[str, Any]) -> BusMessage:
    message: BusMessage = msgspec.convert(packed, _KINDS[packed["type"]])
    return message
