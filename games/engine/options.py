"""How a match is played, and by whom."""

from collections.abc import Collection, Mapping
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from games.engine.deck import Deck

if TYPE_CHECKING:
    from games.engine.game import Game

MAX_PACE_MS = 5000
MAX_HANDICAP_MS = 2000
# That a card comes from the groups which a run dwells on, unless the card before it was of the only one.
DWELLING_CHANCE = 3 / 4
LEAST_RATED_PACE_MS = 500
PaceMs: TypeAlias = Annotated[int, Meta(ge=100, le=MAX_PACE_MS)]
TieMs: TypeAlias = Annotated[int, Meta(ge=0, le=200)]


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for `makemessages`. The page that shows it translates it."""
    return sentence


class Choice(NamedTuple):
    """How New table offers an option. Its kind of field and its bounds come from the option's type."""

    name: str
    section: Literal["cards", "pace", "rules"]
    label: str
    help: str
    # For an option that is one of a few words.
    labels: Mapping[str, str] = {}
    # For a switch that makes something else count as a pair: playing cards that do. The countdown shows them.
    picture: tuple[str, ...] = ()


class Line(NamedTuple):
    """A rule, as the waiting room gives it. The sentence may name any setting, `%(deck)s` and `%(time_limit)s`."""

    icon: str
    sentence: str


class Fault(NamedTuple):
    """An option that is within its bounds, and still cannot be played."""

    name: str
    in_a_log: str
    in_a_form: str


class _Common:
    """What can be asked of any options. A struct's fields would come first in every log, so these are none."""

    __slots__ = ()
    pace_ms: int
    tie_ms: int
    even: bool
    deck: Deck | None = None
    # Where the cards' order is not drawn at the deal. It is as secret as the deal.
    run: tuple[str, ...] | None = None


class BaseOptions(_Common, Struct, frozen=True):
    """A new field's default must be the game as it was without it, since stored matches and logs do not name it."""

    if TYPE_CHECKING:
        # Set by the `Game`. msgspec would try to look the name up.
        game: ClassVar[Game]
    # Whatever these are, it is the same preset.
    timings: ClassVar[tuple[str, ...]] = ("pace_ms", "tie_ms")
    # Any other is left out of a log while it is at its default, so a new one changes no log that does not use it.
    always_logged: ClassVar[tuple[str, ...]] = ()
    rated_presets: ClassVar[tuple[str, ...]] = ()

    @property
    def settings(self) -> dict[str, Any]:
        """As a room gives them. Version 1 of the log has one game, and does not name it."""
        named = {"game": self.game.name} if self.game.log_version > 1 else {}
        fields = {name: value for name, value in asdict(self).items() if name != "run"}
        return named | fields | ({"deck": self.deck.key} if self.deck else {})

    @property
    def logged(self) -> dict[str, Any]:
        usual = type(self)().settings
        always = ("game", *self.always_logged)
        return {name: value for name, value in self.settings.items() if name in always or value != usual[name]}

    @property
    def preset(self) -> str:
        """The preset whose rules these are, or "custom"."""
        return next((name for name in self.game.presets if self._has_rules_of(name)), "custom")

    def _has_rules_of(self, preset: str) -> bool:
        untimed = dict.fromkeys(self.timings)
        return self.game.presets[preset].settings | untimed == self.settings | untimed

    def drawn(self, random: Random, dwell_on: Collection[int] = (), chance: float = DWELLING_CHANCE) -> Self:
        """With the order of the cards fixed, in a game that can fix it, so that several matches can share it."""
        return self.with_run(self.game.draw_run(self, random, dwell_on, chance)) if self.game.draw_run else self

    def with_run(self, run: tuple[str, ...] | None) -> Self:
        return self if run == self.run else replace(self, run=run)

    @property
    def title(self) -> str:
        """What lists call such a match."""
        raise NotImplementedError

    @property
    def summary(self) -> list[Line]:
        raise NotImplementedError

    @property
    def junior(self) -> bool:
        """Whether its players are likely too young for words and figures."""
        raise NotImplementedError

    def longest_ms(self) -> int | None:
        """How long play can take, if anything bounds it."""
        raise NotImplementedError

    def for_a_class(self) -> Self:
        return self

    @property
    def has_two_words(self) -> bool:
        return False

    @property
    def why_unrated(self) -> Literal["junior", "known_cards", "house_rules", "fast"] | None:
        if self.junior:
            return "junior"
        if self.run:
            return "known_cards"
        if not any(map(self._has_rules_of, self.rated_presets)):
            return "house_rules"
        return "fast" if self.pace_ms < LEAST_RATED_PACE_MS else None

    @property
    def fault(self) -> Fault | None:
        return None


class Entrant(Struct, frozen=True):
    """A seat's occupant at the deal, as the log lists them under `players`."""

    name: str
    bot: bool = False
    handicap_ms: Annotated[int, Meta(ge=0, le=MAX_HANDICAP_MS)] = 0


class Ghost(Entrant, frozen=True):
    """Somebody who played this run before, and presses now as they did then."""

    bot: bool = True
    ghost: bool = True
