"""How a player did in the piles game."""

from typing import NamedTuple

from games.play.state import MatchState
from games.record.tally import tally
from games.rules.events import BaseEvent, Won


class Result(NamedTuple):
    # None when nobody won. Equal players share a place.
    place: int | None
    cards: int
    races_won: int
    mistakes: int
    best_ms: int | None
    typical_ms: int | None


def result(state: MatchState, seat: int, place: int | None, moves: list[BaseEvent]) -> Result:
    return Result(place, state.scores[seat], sum(isinstance(move, Won) for move in moves), *tally(state, moves))
