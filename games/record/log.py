"""The match log: one JSON document that holds a whole match."""

import json
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from games.play.options import Entrant, Options
from games.rules.events import Event

FORMAT = "snap-match"
VERSION = 1


class LogError(ValueError):
    """Why a log cannot be accepted, with the `seq` of the first bad event if there is one."""

    def __init__(self, cause: str, seq: int | None = None) -> None:
        super().__init__(cause if seq is None else f"event seq {seq}: {cause}")
        self.seq = seq


class Log(Struct, frozen=True):
    options: Options
    players: Sequence[Entrant]
    events: Sequence[Event]


def dump(log: Log) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(log)})


def load(data: bytes) -> Log:
    try:
        return msgspec.convert(json.loads(data), Log)
    except (ValueError, msgspec.ValidationError) as error:
        raise LogError(str(error)) from error
