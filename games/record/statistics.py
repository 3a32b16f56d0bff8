"""How each player did in a finished match."""

from statistics import median_low
from typing import NamedTuple

from games.play.state import TOO_QUICK_MS, MatchState
from games.record.log import Log
from games.rules.events import Called, Out, Won


class Result(NamedTuple):
    # None when the match was stopped or abandoned. Equal players share a place.
    place: int | None
    cards: int
    races_won: int
    mistakes: int
    best_ms: int | None
    typical_ms: int | None


def results(log: Log) -> list[Result]:
    """In seat order. Reaction times are those of calls on a pair, first or not."""
    state = MatchState(log.options, log.players, log.events)
    places = _places(log, state)
    calls = [event for event in log.events if isinstance(event, Called)]
    winners = [event.seat for event in log.events if isinstance(event, Won)]
    found = []
    for seat, hand in enumerate(state.table.hands):
        own = [call for call in calls if call.seat == seat]
        reactions = [call.credited_ms for call in own if answers_its_flip(state, call)]
        found.append(
            Result(
                place=places[seat] if state.ended and state.ended.winners else None,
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


def _places(log: Log, state: MatchState) -> list[int]:
    out_at_ms = {event.seat: event.at_ms for event in log.events if isinstance(event, Out)}
    winners = state.ended.winners if state.ended else ()
    standings = [
        (seat not in state.left, seat in winners, seat not in out_at_ms, hand.size, out_at_ms.get(seat, 0))
        for seat, hand in enumerate(state.table.hands)
    ]
    return [1 + sum(other > standing for other in standings) for standing in standings]
