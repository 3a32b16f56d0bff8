"""How a match is played, and by whom."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace


class Range(NamedTuple):
    low: int
    high: int


TIE_MS = Range(0, 200)
PACE_MS = Range(100, 5000)
FLIP_TIMEOUT_MS = Range(0, 60_000)
TIME_LIMIT_S = Range(10, 3600)
RANK_COUNT = Range(6, 13)
HANDICAP_MS = Range(0, 2000)
FLIP_LIMIT = 5000

Mode: TypeAlias = Literal["call", "slap"]


class Options(Struct, frozen=True):
    mode: Mode = "call"
    tie_ms: Annotated[int, Meta(ge=TIE_MS.low, le=TIE_MS.high)] = 20
    pace_ms: Annotated[int, Meta(ge=PACE_MS.low, le=PACE_MS.high)] = 1000
    flip_timeout_ms: Annotated[int, Meta(ge=FLIP_TIMEOUT_MS.low, le=FLIP_TIMEOUT_MS.high)] = 5000
    time_limit_s: Annotated[int, Meta(ge=0, le=TIME_LIMIT_S.high)] = 0
    ranks: Annotated[int, Meta(ge=RANK_COUNT.low, le=RANK_COUNT.high)] = 13
    comeback: bool = False
    even: bool = False

    @property
    def preset(self) -> str:
        """The preset whose rules these are, whatever the pace and the other timings, or "custom"."""
        for name, preset in PRESETS.items():
            if (
                replace(self, tie_ms=preset.tie_ms, pace_ms=preset.pace_ms, flip_timeout_ms=preset.flip_timeout_ms)
                == preset
            ):
                return name
        return "custom"

    @property
    def at_fault(self) -> Literal["time_limit_s", "comeback"] | None:
        """The option that is within its range and still cannot be played, if there is one."""
        if 0 < self.time_limit_s < TIME_LIMIT_S.low:
            return "time_limit_s"
        if self.comeback and not self.time_limit_s:
            return "comeback"
        return None


PRESETS = {
    "classic": Options(),
    "quick": Options(time_limit_s=180, comeback=True),
    "junior": Options(time_limit_s=180, comeback=True, mode="slap", ranks=6, even=True, pace_ms=2000),
}


class Entrant(Struct, frozen=True):
    """A seat's occupant at the deal, as the log lists them under `players`."""

    name: str
    bot: bool = False
    handicap_ms: Annotated[int, Meta(ge=HANDICAP_MS.low, le=HANDICAP_MS.high)] = 0
