"""What each seat did itself, without what a bot did for somebody who had left."""

from statistics import median_low
from typing import NamedTuple

from games.play.base_state import AnyCalled, BaseState
from games.record.log import Log
from games.rules.events import BaseEvent, Left


class Tally(NamedTuple):
    mistakes: int
    # Of the calls on a pair, first or not.
    best_ms: int | None
    typical_ms: int | None


def own_moves(log: Log) -> list[list[BaseEvent]]:
    """For each seat, the events that name it."""
    moves: list[list[BaseEvent]] = [[] for _ in log.players]
    left = set()
    for event in log.events:
        if isinstance(event, Left):
            left.add(event.seat)
            continue
        for seat in [event.seat] if hasattr(event, "seat") else getattr(event, "quickest", []):
            if seat not in left:
                moves[seat].append(event)
    return moves


def tally(state: BaseState, moves: list[BaseEvent]) -> Tally:
    calls = [move for move in moves if isinstance(move, AnyCalled)]
    reactions = [call.credited_ms for call in calls if state.answers_its_flip(call)]
    mistakes = sum(call.verdict == "wrong" for call in calls)
    return Tally(mistakes, min(reactions, default=None), median_low(reactions) if reactions else None)
