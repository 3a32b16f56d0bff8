"""How a player did in One pile."""

from typing import NamedTuple

from games.play.one_pile.state import OnePileState
from games.record.tally import tally
from games.rules.events import BaseEvent
from games.rules.one_pile.events import Called, Scored

MISTAKE_MS = 1000


class Result(NamedTuple):
    place: int | None
    stars: int
    pairs_found: int
    # None unless they played to the last pair, and were there for at least half of them.
    snap_ms: int | None
    races_won: int
    mistakes: int
    best_ms: int | None
    typical_ms: int | None
    # For each pair that they were there for: its two cards, and their time if they found it.
    answers: list[tuple[str, str, int | None]]
    # The card on which each mistake was made.
    slips: list[str]


def result(state: OnePileState, seat: int, place: int | None, moves: list[BaseEvent]) -> Result:
    options, figures = state.options, tally(state, moves)
    found = {move.flip: move.credited_ms for move in moves if isinstance(move, Called) and move.verdict == "right"}
    seen = {flip: pair for flip, pair in state.pairs_shown.items() if flip in found or seat not in state.absent[flip]}
    answers = [(one, other, found.get(flip)) for flip, (one, other) in seen.items()]
    slips = [state.piles[move.flip][-1] for move in moves if isinstance(move, Called) and move.verdict == "wrong"]
    counted = len(seen) if state.away_is_free else options.pairs
    total_ms = sum(found.values()) + (counted - len(found)) * options.pace_ms + figures.mistakes * MISTAKE_MS
    is_timed = state.is_complete and seat not in state.left and 2 * counted >= options.pairs
    snap_ms = round(total_ms / counted) if is_timed else None
    races_won = sum(isinstance(move, Scored) for move in moves)
    return Result(place, state.stars[seat], len(found), snap_ms, races_won, *figures, answers, slips)
