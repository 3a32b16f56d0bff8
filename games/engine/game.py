"""A game is one object. Its options lead back to it, so whoever has a match or a log has its game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.engine.events import BaseEvent
from games.engine.facts import Showing
from games.engine.log import Log
from games.engine.options import BaseOptions, Choice
from games.engine.races import Story
from games.engine.referee import BaseReferee
from games.engine.results import BaseResult
from games.engine.state import BaseState
from games.engine.verifier import BaseVerifier


class Tile(NamedTuple):
    """How New table shows a game: a few words, and a picture of two playing cards under an icon."""

    about: str
    cards: tuple[str, str]
    icon: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Where a function takes `Any`, that is the game's own options or state."""

    name: str
    title: str
    tile: Tile
    min_players: int
    # The oldest version of the log that can hold it.
    log_version: int
    # Whether its score is stars, and not cards.
    has_stars: bool = False

    options: type[BaseOptions]
    # The first is the usual one, and one of them is for Junior.
    presets: Mapping[str, BaseOptions]
    # What New table's Short switch makes of those two, by their names.
    short: Mapping[str, BaseOptions]
    # Relaxed, normal and fast.
    paces_ms: tuple[int, int, int]
    # What it adds to New table. An option that an earlier game offers is offered for this one too.
    choices: Sequence[Choice]
    # For a game whose cards come in an order that no press changes. It is given the groups to dwell on, and how often.
    draw_run: Callable[[Any, Random, Collection[int], float], tuple[str, ...]] | None = None

    # The union of its events.
    event: Any
    # From options, players and, if there are any, events.
    state: Callable[..., BaseState]
    referee: Callable[[Any, Random], BaseReferee]
    verifier: type[BaseVerifier]

    # A frame's `table`, and the game's own part of its `state`.
    view: Callable[[Any], tuple[dict[str, Any], dict[str, Any]]]
    # What a frame adds about an event, from the state just before it.
    explain: Callable[[Any, BaseEvent], dict[str, Any]]
    # For a replay: each seat's hidden cards, if seats hold any.
    face_down: Callable[[Any], list[str]] = lambda _: []
    # For a teacher: the share that has been played and each seat's stars, from the calls and settled races so far.
    progress: Callable[[Any, Sequence[BaseEvent]], tuple[float, Mapping[int, int]]]

    result: type[BaseResult]
    # For a game with facts: from the final state, a seat and its own moves.
    showings: Callable[[Any, int, list[BaseEvent]], list[Showing]] = lambda *_: []
    # From the log and a state before the deal.
    story: Callable[[Log, Any], Story]

    def __post_init__(self) -> None:
        self.options.game = self

    def __str__(self) -> str:
        return self.name

    def preset_for(self, *, junior: bool) -> str:
        return next(name for name, options in self.presets.items() if options.junior == junior)

    def is_short(self, options: BaseOptions) -> bool:
        """Whether it is over as soon as a short match at the same pace."""
        short = replace(self.short[self.preset_for(junior=options.junior)], pace_ms=options.pace_ms)
        return (options.longest_ms() or inf) <= (short.longest_ms() or 0)

    def has_option(self, name: str) -> bool:
        return name in self.options.__struct_fields__

    @property
    def has_facts(self) -> bool:
        """Whether it is played with a deck of one's choice, whose groups a player can learn."""
        return self.has_option("deck")
