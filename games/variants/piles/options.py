from typing import Literal

from msgspec.structs import replace

from games.engine.hands.options import (
    EVEN,
    FLIP_TIMEOUT,
    PACE,
    RANKS,
    SHORT_S,
    TIME_LIMIT,
    FlipTimeoutMs,
    HandsOptions,
    Ranks,
    TimeLimitS,
)
from games.engine.options import Choice, Fault, Line, PaceMs, TieMs
from games.engine.options import gettext_noop as _

DEAREST_MISTAKE = 5


class PilesOptions(HandsOptions, frozen=True):
    always_logged = ("mode", "tie_ms", "pace_ms", "flip_timeout_ms", "time_limit_s", "ranks", "comeback", "even")
    rated_presets = ("classic", "quick")

    mode: Literal["call", "slap"] = "call"
    tie_ms: TieMs = 20
    pace_ms: PaceMs = 1000
    flip_timeout_ms: FlipTimeoutMs = 5000
    time_limit_s: TimeLimitS = 0
    ranks: Ranks = 13
    comeback: bool = False
    even: bool = False
    dear_mistakes: bool = False

    @property
    def preset(self) -> str:
        """Quick and Junior are those with cheap mistakes too, as stored matches have them."""
        own = super().preset
        return replace(self, dear_mistakes=True).preset if own == "custom" and not self.dear_mistakes else own

    @property
    def title(self) -> str:
        """A shorter or longer one is still Quick."""
        usual = replace(self, time_limit_s=self.time_limit_s and SHORT_S)
        return TITLES.get(usual.preset) or _("House rules")

    @property
    def summary(self) -> list[Line]:
        lines = [
            (True, "hand", _("Two the same? Press Snap!")),
            (self.time_limit_s, "clock", _("Most cards after %(time_limit)s wins")),
            (not self.time_limit_s, "cards", _("Win all the cards")),
            (self.comeback, "replay", _("No cards? You can still win some back")),
            (self.dear_mistakes, "warning", _("Each mistake costs one card more, up to five")),
            (self.even, "heart", _("Head starts keep it even")),
        ]
        return [Line(icon, sentence) for holds, icon, sentence in lines if holds]

    @property
    def junior(self) -> bool:
        return self.mode == "slap" and self.even

    @property
    def has_two_words(self) -> bool:
        return self.mode == "call"

    @property
    def has_ties(self) -> bool:
        return self.mode == "call"

    @property
    def fault(self) -> Fault | None:
        if self.comeback and not self.time_limit_s:
            advice = _("Comebacks need a time limit, or the match might never end.")
            return Fault("comeback", "needs a time limit", advice)
        return super().fault


PRESETS = {
    "classic": PilesOptions(),
    "quick": PilesOptions(time_limit_s=SHORT_S, comeback=True, dear_mistakes=True),
    "junior": PilesOptions(
        time_limit_s=SHORT_S, comeback=True, dear_mistakes=True, mode="slap", ranks=6, even=True, pace_ms=2000
    ),
}
SHORT = {"classic": PRESETS["quick"], "junior": replace(PRESETS["junior"], time_limit_s=SHORT_S // 2)}
TITLES = {"classic": _("Classic"), "quick": _("Quick"), "junior": _("Junior, own piles")}

CHOICES = [
    PACE,
    FLIP_TIMEOUT,
    TIME_LIMIT,
    Choice(
        "mode",
        "rules",
        _("Call or slap"),
        _("Call has two buttons, ties and a pot. Slap has one button and no ties."),
        {"call": _("Call"), "slap": _("Slap")},
    ),
    Choice(
        "tie_ms",
        "rules",
        _("Calls this close are a tie (ms)"),
        _("From 0 to 200. A tie fills the pot or, in One pile, earns both the second star."),
    ),
    Choice(
        "comeback", "rules", _("Comebacks"), _("A player with no cards can snap to get back in. Needs a time limit.")
    ),
    Choice(
        "dear_mistakes",
        "rules",
        _("Mistakes add up"),
        _("Your first mistake costs one card, your second two, and so on up to five."),
    ),
    EVEN,
    RANKS,
]
