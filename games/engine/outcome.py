"""The one result of a match, which the table, the replay, the lists, the series score and the ratings all take.

A log's `ended` event goes by the cards or the stars alone. The result also knows that whoever leaves loses, and why a
match was stopped. A log has one word for every stop, so that comes from the match's `stop_reason`.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from games.engine.state import BaseState

# "stopped" is a moderator's.
StopReason: TypeAlias = Literal["stopped", "abandoned", "owner", "gave_up"]
_ENDING_OF_A_STOP = {"stopped": "moderator", "owner": "owner", "gave_up": "gave_up"}


class Outcome(NamedTuple):
    ending: str
    # In seat order, and all None if nobody won. Equal players share a place.
    places: Sequence[int | None]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]


def outcome(state: BaseState, stop_reason: str = "") -> Outcome:
    nobody = [None] * len(state.handicaps)
    if state.ended is None:
        return Outcome("", nobody)
    stop_reason = stop_reason or ("gave_up" if _looks_given_up(state) else "")
    how = ending(state.ended.reason, stop_reason, state.left, state.scores)
    decided = how == "gave_up" or (state.ended.winners and how != "all_left")
    return Outcome(how, _places(state, state.ended.winners) if decided else nobody)


def ending(reason: str, stop_reason: str, left: Collection[int], scores: Sequence[int]) -> str:
    """Names the sentence that explains a result. A match's row and seats hold all that it needs."""
    how = _ENDING_OF_A_STOP.get(stop_reason, reason) if reason == "stopped" else reason
    if how in ("stopped", "abandoned", "moderator", "owner"):
        return how
    if len(left) == len(scores):
        return "all_left"
    most_of_a_stayer = max(count for seat, count in enumerate(scores) if seat not in left)
    return "stand_in" if how != "gave_up" and most_of_a_stayer < max(scores) else how


def is_given_up(players_in: Collection[int], bots: Collection[int]) -> bool:
    """Whether a leaver has left nobody anyone to play against. A bot that stands in for a person does not count."""
    return len(players_in) < 2 and not any(seat in bots for seat in players_in)


def _looks_given_up(state: BaseState) -> bool:
    """For a log that came as a file, without its match."""
    players_in = [seat for seat in state.still_in if seat not in state.left]
    return state.left_at_ms == state.at_ms and is_given_up(players_in, state.bots)


def _places(state: BaseState, winners: Collection[int]) -> list[int]:
    seats = range(len(state.scores))
    standings = [() if seat in state.left else (seat in winners, *state.standing(seat)) for seat in seats]
    return [1 + sum(other > standing for other in standings) for standing in standings]
