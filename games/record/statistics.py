"""How each player did in a finished match."""

from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from games.play.state import TOO_QUICK_MS, MatchState
from games.record.log import Log
from games.record.outcome import outcome
from games.rules.events import Called, Flipped, Left, Won


class Result(NamedTuple):
    # None when nobody won. Equal players share a place.
    place: int | None
    cards: int
    races_won: int
    mistakes: int
    best_ms: int | None
    typical_ms: int | None


def results(log: Log, stop_reason: str = "") -> list[Result]:
    """In seat order. Reaction times are those of calls on a pair, first or not."""
    state = MatchState(log.options, log.players, log.events)
    places = outcome(state, stop_reason).places
    moves = list(_own_moves(log))
    calls = [event for event in moves if isinstance(event, Called)]
    winners = [event.seat for event in moves if isinstance(event, Won)]
    found = []
    for seat, hand in enumerate(state.table.hands):
        own = [call for call in calls if call.seat == seat]
        reactions = [call.credited_ms for call in own if answers_its_flip(state, call)]
        found.append(
            Result(
                place=places[seat],
                cards=hand.size,
                races_won=winners.count(seat),
                mistakes=sum(call.verdict == "wrong" for call in own),
                best_ms=min(reactions, default=None),
                typical_ms=median_low(reactions) if reactions else None,
            )
        )
    return found


def answers_its_flip(state: MatchState, call: Called) -> bool:
    """A slow answer to an earlier card would otherwise pass for a very quick one."""
    flip = state.flips[call.flip]
    return call.verdict != "wrong" and call.credited_ms >= TOO_QUICK_MS and bool(flip.after.pairs - flip.before.pairs)


def anybody_played(log: Log) -> bool:
    """False if there were only bots, or people who left without a flip or a call of their own."""
    left = {event.seat for event in log.events if isinstance(event, Left)}
    people = {seat for seat, player in enumerate(log.players) if not player.bot}
    return bool(people - left) or any(
        move.seat in people and (isinstance(move, Called) or (isinstance(move, Flipped) and not move.auto))
        for move in _own_moves(log)
    )


def _own_moves(log: Log) -> Iterator[Flipped | Called | Won]:
    """Without what a bot did for somebody who had left."""
    left = set()
    for event in log.events:
        if isinstance(event, Left):
            left.add(event.seat)
        elif isinstance(event, Flipped | Called | Won) and event.seat not in left:
            yield event
