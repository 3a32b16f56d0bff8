from msgspec.structs import replace

from games.engine.cards import RANKS
from games.engine.hands import options as hands
from games.engine.hands.options import FEWEST_RANKS, SHORT_S, FlipTimeoutMs, HandsOptions, Ranks, TimeLimitS
from games.engine.options import Fault, Line, PaceMs
from games.engine.options import gettext_noop as _
from games.variants.grab.house_rules import HOUSE_RULES, HouseRule


class GrabOptions(HandsOptions, frozen=True):
    always_logged = ("pace_ms", "flip_timeout_ms", "time_limit_s", "ranks", "even", "sandwich", "jacks", "tens")
    rated_presets = ("grab",)
    # Not an option: there is no tie.
    tie_ms = 0

    # Slower than with a pile each, because the very next card covers a pair.
    pace_ms: PaceMs = 1200
    flip_timeout_ms: FlipTimeoutMs = 5000
    time_limit_s: TimeLimitS = SHORT_S
    ranks: Ranks = 8
    even: bool = False
    sandwich: bool = False
    jacks: bool = False
    tens: bool = False

    @property
    def house_rules(self) -> list[HouseRule]:
        return [rule for rule in HOUSE_RULES if getattr(self, rule.choice.name)]

    @property
    def cards_shown(self) -> int:
        return max([2, *(len(rule.choice.picture) for rule in self.house_rules)])

    @property
    def title(self) -> str:
        """A shorter or longer one keeps its name."""
        return TITLES.get(replace(self, time_limit_s=SHORT_S).preset, TITLES["grab"])

    @property
    def summary(self) -> list[Line]:
        lines = [
            (True, "hand", _("Two the same? Grab the pile!")),
            *((True, "plus", rule.line) for rule in self.house_rules),
            (self.time_limit_s, "clock", _("Most cards after %(time_limit)s wins")),
            (not self.time_limit_s, "cards", _("Win all the cards")),
            (self.house_rules, "warning", _("A mistake costs the size of the pile")),
            (not self.house_rules, "warning", _("Each mistake costs one card more")),
            (self.even, "heart", _("Head starts keep it even")),
        ]
        return [Line(icon, sentence) for holds, icon, sentence in lines if holds]

    @property
    def junior(self) -> bool:
        return self.even and self.ranks == FEWEST_RANKS

    @property
    def fault(self) -> Fault | None:
        if self.jacks and "J" not in RANKS[: self.ranks]:
            return Fault("jacks", "needs 11 ranks or more", _("This deck has no jacks. Choose 11 ranks or more."))
        return super().fault


PRESETS = {
    "grab": GrabOptions(),
    "grab_wild": GrabOptions(ranks=len(RANKS), sandwich=True, jacks=True),
    "junior_grab": GrabOptions(ranks=FEWEST_RANKS, pace_ms=2000, even=True),
}
SHORT = {name: replace(options, time_limit_s=SHORT_S // 2) for name, options in PRESETS.items()}
TITLES = {"grab": _("Grab the pile"), "grab_wild": _("Wild grab"), "junior_grab": _("Junior grab")}
CHOICES = [
    hands.PACE,
    hands.FLIP_TIMEOUT,
    hands.TIME_LIMIT,
    hands.EVEN,
    hands.RANKS,
    *(rule.choice for rule in HOUSE_RULES),
]
