from typing import Annotated, TypeAlias

from msgspec import Meta

from games.engine.options import BaseOptions, Choice, Fault
from games.engine.options import gettext_noop as _

FLIP_LIMIT = 5000
LEAST_TIME_LIMIT_S, MAX_TIME_LIMIT_S, SHORT_S = 10, 3600, 180
FEWEST_RANKS = 6
FlipTimeoutMs: TypeAlias = Annotated[int, Meta(ge=0, le=60_000)]
TimeLimitS: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_TIME_LIMIT_S)]
Ranks: TypeAlias = Annotated[int, Meta(ge=FEWEST_RANKS, le=13)]


class _Common:
    """Each game has these as fields, with its own order and defaults."""

    __slots__ = ()
    flip_timeout_ms: int
    time_limit_s: int
    ranks: int


class HandsOptions(_Common, BaseOptions, frozen=True):
    timings = (*BaseOptions.timings, "flip_timeout_ms")

    def longest_ms(self) -> int | None:
        return self.time_limit_s * 1000 or None

    @property
    def has_ties(self) -> bool:
        return False

    @property
    def fault(self) -> Fault | None:
        if 0 < self.time_limit_s < LEAST_TIME_LIMIT_S:
            advice = _("A time limit is at least 10 seconds. Choose 0 for none.")
            return Fault("time_limit_s", f"must be 0, or from {LEAST_TIME_LIMIT_S} to {MAX_TIME_LIMIT_S}", advice)
        return None


PACE = Choice(
    "pace_ms",
    "pace",
    _("Time between cards (ms)"),
    _("1000 is one second. Under 500, a slow connection starts to matter."),
)
FLIP_TIMEOUT = Choice(
    "flip_timeout_ms", "pace", _("Flip for a player after (ms)"), _("With 0, every card flips by itself.")
)
TIME_LIMIT = Choice(
    "time_limit_s", "pace", _("Time limit (seconds)"), _("When time is up, the most cards win. 0 means no limit.")
)
EVEN = Choice(
    "even", "rules", _("Keep it even"), _("Head starts change after each race, so that everyone wins a share.")
)
RANKS = Choice("ranks", "rules", _("Ranks in the deck"), _("From 6 to 13. Fewer ranks make more pairs."))
