"""Where a match chooses its game. `games.record.recorder` goes on from here, with what is made from the events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from games.play.base_referee import BaseReferee
from games.play.base_state import BaseState
from games.play.one_pile.referee import OnePileReferee
from games.play.one_pile.state import OnePileState
from games.play.options import ONE_PILE_PRESETS, PRESETS, AnyOptions, Entrant, OnePileOptions, Options
from games.play.referee import Referee
from games.play.state import MatchState
from games.rules import events
from games.rules.cards import MIN_PLAYERS
from games.rules.events import BaseEvent
from games.rules.one_pile import events as one_pile


class Game(NamedTuple):
    options: type[AnyOptions]
    # The first is the usual one.
    presets: Mapping[str, AnyOptions]
    min_players: int
    # The union of its events.
    event: Any
    state: Callable[[Any, Sequence[Entrant], Iterable[BaseEvent]], BaseState]
    referee: Callable[[Any, Random], BaseReferee]
    log_version: int


GAMES = {
    Options.game: Game(Options, PRESETS, MIN_PLAYERS, events.Event, MatchState, Referee, 1),
    OnePileOptions.game: Game(OnePileOptions, ONE_PILE_PRESETS, 1, one_pile.Event, OnePileState, OnePileReferee, 2),
}
ALL_PRESETS = {name: options for game in GAMES.values() for name, options in game.presets.items()}


def new_state(options: AnyOptions, players: Sequence[Entrant], events: Iterable[BaseEvent] = ()) -> BaseState:
    return GAMES[options.game].state(options, players, events)


def new_referee(state: BaseState, random: Random) -> BaseReferee:
    return GAMES[state.options.game].referee(state, random)
