"""How a match is played, and by whom."""

from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from games.rules.one_pile.deck import PICTURES, PLAYING_CARDS, USUAL_PACE_MS, Deck


class Range(NamedTuple):
    low: int
    high: int


TIE_MS = Range(0, 200)
PACE_MS = Range(100, 5000)
FLIP_TIMEOUT_MS = Range(0, 60_000)
TIME_LIMIT_S = Range(10, 3600)
RANK_COUNT = Range(6, 13)
HANDICAP_MS = Range(0, 2000)
PAIRS = Range(5, 60)
FLIP_LIMIT = 5000
JUNIOR_DECKS = ("pictures", "counting", "letters")

Mode: TypeAlias = Literal["call", "slap"]


class Options(Struct, frozen=True):
    """Those of the piles game."""

    game: ClassVar[str] = "piles"
    deck: ClassVar[None] = None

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
    def settings(self) -> dict[str, Any]:
        """As a log and a room give them."""
        return asdict(self)

    @property
    def junior(self) -> bool:
        """Whether its players are likely too young for words and figures."""
        return self.mode == "slap" and self.even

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


class OnePileOptions(Struct, frozen=True):
    game: ClassVar[str] = "one_pile"

    pairs: Annotated[int, Meta(ge=PAIRS.low, le=PAIRS.high)] = 20
    pace_ms: Annotated[int, Meta(ge=PACE_MS.low, le=PACE_MS.high)] = USUAL_PACE_MS
    tie_ms: Annotated[int, Meta(ge=TIE_MS.low, le=TIE_MS.high)] = 20
    even: bool = False
    deck: Deck = PLAYING_CARDS
    # Where it is not drawn at the deal. It is as secret as the deal.
    run: tuple[str, ...] | None = None

    @property
    def preset(self) -> str:
        rules = (self.pairs, self.even, self.deck.key)
        presets = ONE_PILE_PRESETS.items()
        return next((name for name, each in presets if (each.pairs, each.even, each.deck.key) == rules), "custom")

    @property
    def settings(self) -> dict[str, Any]:
        rules = {name: getattr(self, name) for name in ("game", "pairs", "pace_ms", "tie_ms", "even")}
        return rules | {"deck": self.deck.key}

    @property
    def junior(self) -> bool:
        return self.even and self.deck.key in JUNIOR_DECKS


ONE_PILE_PRESETS = {
    "one_pile": OnePileOptions(),
    "junior_pile": OnePileOptions(pairs=12, pace_ms=2500, even=True, deck=PICTURES),
}

AnyOptions: TypeAlias = Options | OnePileOptions


class Entrant(Struct, frozen=True):
    """A seat's occupant at the deal, as the log lists them under `players`."""

    name: str
    bot: bool = False
    handicap_ms: Annotated[int, Meta(ge=HANDICAP_MS.low, le=HANDICAP_MS.high)] = 0


class Ghost(Entrant, frozen=True):
    """Somebody who played this run before, and presses now as they did then."""

    bot: bool = True
    ghost: bool = True
