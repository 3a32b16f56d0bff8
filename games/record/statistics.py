"""How each player did in a finished match."""

from games.play.base_state import AnyCalled, BaseState
from games.record.log import Log
from games.record.outcome import outcome
from games.record.piles.results import Result
from games.record.recorder import AnyResult, recorder_of
from games.record.tally import own_moves
from games.rules.events import Flipped, Left

__all__ = ["Result", "answers_its_flip", "anybody_played", "results"]


def results(log: Log, stop_reason: str = "") -> list[AnyResult]:
    """In seat order."""
    state, result = log.final_state(), recorder_of(log.options).result
    places = outcome(state, stop_reason).places
    return [result(state, seat, places[seat], moves) for seat, moves in enumerate(own_moves(log))]


def answers_its_flip(state: BaseState, call: AnyCalled) -> bool:
    return state.answers_its_flip(call)


def anybody_played(log: Log) -> bool:
    """False if there were only bots, or people who left without a flip or a call of their own."""
    left = {event.seat for event in log.events if isinstance(event, Left)}
    people = {seat for seat, player in enumerate(log.players) if not player.bot}
    moves = (move for seat, own in enumerate(own_moves(log)) if seat in people for move in own)
    return bool(people - left) or any(
        isinstance(move, AnyCalled) or (isinstance(move, Flipped) and not move.auto) for move in moves
    )
