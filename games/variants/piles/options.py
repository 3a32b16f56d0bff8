from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from games.engine.options import BaseOptions, Choice, Fault, Line, PaceMs, TieMs
from games.engine.options import gettext_noop as _

FLIP_LIMIT = 5000
DEAREST_MISTAKE = 5
LEAST_TIME_LIMIT_S, MAX_TIME_LIMIT_S, SHORT_S = 10, 3600, 180


class PilesOptions(BaseOptions, frozen=True):
    timings = (*BaseOptions.timings, "flip_timeout_ms")
    always_logged = ("mode", "tie_ms", "pace_ms", "flip_timeout_ms", "time_limit_s", "ranks", "comeback", "even")
    rated_presets = ("classic", "quick")

    mode: Literal["call", "slap"] = "call"
    tie_ms: TieMs = 20
    pace_ms: PaceMs = 1000
    flip_timeout_ms: Annotated[int, Meta(ge=0, le=60_000)] = 5000
    time_limit_s: Annotated[int, Meta(ge=0, le=MAX_TIME_LIMIT_S)] = 0
    ranks: Annotated[int, Meta(ge=6, le=13)] = 13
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

    def longest_ms(self) -> int | None:
        return self.time_limit_s * 1000 or None

    @property
    def has_two_words(self) -> bool:
        return self.mode == "call"

    @property
    def fault(self) -> Fault | None:
        if 0 < self.time_limit_s < LEAST_TIME_LIMIT_S:
            advice = _("A time limit is at least 10 seconds. Choose 0 for none.")
            return Fault("time_limit_s", f"must be 0, or from {LEAST_TIME_LIMIT_S} to {MAX_TIME_LIMIT_S}", advice)
        if self.comeback and not self.time_limit_s:
            advice = _("Comebacks need a time limit, or the match might never end.")
            return Fault("comeback", "needs a time limit", advice)
        return None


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
    Choice(
        "pace_ms",
        "pace",
        _("Time between cards (ms)"),
        _("1000 is one second. Under 500, a slow connection starts to matter."),
    ),
    Choice("flip_timeout_ms", "pace", _("Flip for a player after (ms)"), _("With 0, every card flips by itself.")),
    Choice(
        "time_limit_s", "pace", _("Time limit (seconds)"), _("When time is up, the most cards win. 0 means no limit.")
    ),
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
    Choice("even", "rules", _("Keep it even"), _("Head starts change after each race, so that everyone wins a share.")),
    Choice("ranks", "rules", _("Ranks in the deck"), _("From 6 to 13. Fewer ranks make more pairs.")),
]
