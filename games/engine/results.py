"""How each player did in a finished match, without what a bot did for somebody who had left."""

from collections.abc import Sequence
from statistics import median_low
from typing import Any, NamedTuple, Self, TypeAlias

from msgspec import Struct

from games.engine.events import BaseEvent, Called, Left
from games.engine.log import Log
from games.engine.outcome import outcome
from games.engine.state import BaseState

# A pair's two cards, and the player's time if they found it.
Answer: TypeAlias = tuple[str, str, int | None]


class Figure(NamedTuple):
    label: str
    value: int | None
    is_ms: bool = False
    out_of: int = 0


class _Facts:
    """For a game without facts. One with them has these as fields."""

    __slots__ = ()
    pairs_found: int = 0
    # For each pair that they were there for.
    answers: Sequence[Answer] = ()
    # The card on which each mistake was made.
    slips: Sequence[str] = ()


class BaseResult(_Facts, Struct, frozen=True, kw_only=True):
    """Every field has a default, which is what a seat has until its match ends."""

    # None when nobody won. Equal players share a place.
    place: int | None = None
    races_won: int = 0
    mistakes: int = 0
    # Of the calls on a pair, first or not.
    best_ms: int | None = None
    typical_ms: int | None = None

    @classmethod
    def of(cls, state: Any, seat: int, moves: list[BaseEvent], **common: Any) -> Self:
        """From the final state, the seat's own moves, and the fields above."""
        raise NotImplementedError

    @property
    def score(self) -> int:
        raise NotImplementedError

    @property
    def figures(self) -> list[Figure]:
        """For the result page, which adds the mistakes."""
        raise NotImplementedError

    @property
    def missed(self) -> list[tuple[str, str]]:
        """The pairs that it did not find, each once."""
        return list({frozenset((one, other)): (one, other) for one, other, ms in self.answers if ms is None}.values())

    def stars_in_class(self, *, left: bool) -> int:
        return self.races_won

    def usual_ms(self, pace_ms: int) -> float | None:
        """For seating a class by speed."""
        return self.typical_ms


def results(log: Log, stop_reason: str = "") -> list[BaseResult]:
    """In seat order."""
    state = log.final_state()
    places = outcome(state, stop_reason).places
    return [_result(state, seat, places[seat], moves) for seat, moves in enumerate(own_moves(log))]


def _result(state: BaseState, seat: int, place: int | None, moves: list[BaseEvent]) -> BaseResult:
    calls = [move for move in moves if isinstance(move, Called)]
    reactions = [call.credited_ms for call in calls if state.answers_its_flip(call)]
    return state.options.game.result.of(
        state,
        seat,
        moves,
        place=place,
        races_won=sum(move.settles_a_race for move in moves),
        mistakes=sum(call.verdict == "wrong" for call in calls),
        best_ms=min(reactions, default=None),
        typical_ms=median_low(reactions) if reactions else None,
    )


def own_moves(log: Log) -> list[list[BaseEvent]]:
    """By seat."""
    moves: list[list[BaseEvent]] = [[] for _ in log.players]
    left = set()
    for event in log.events:
        if isinstance(event, Left):
            left.add(event.seat)
        for seat in event.doers:
            if seat not in left:
                moves[seat].append(event)
    return moves


def took_part(moves: list[BaseEvent]) -> bool:
    """Whether there is a call among them, or a flip that the referee did not make."""
    return any(isinstance(move, Called) or not getattr(move, "auto", True) for move in moves)


def anybody_played(log: Log) -> bool:
    """False if there were only bots, or people who left without a flip or a call of their own."""
    left = {event.seat for event in log.events if isinstance(event, Left)}
    people = {seat: own for seat, own in enumerate(own_moves(log)) if not log.players[seat].bot}
    return any(seat not in left or took_part(own) for seat, own in people.items())
