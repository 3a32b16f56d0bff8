"""What a screen draws after each event. This is the one place that hides the face-down cards."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec

from games.play.state import MatchState
from games.record.log import Log
from games.record.outcome import outcome
from games.rules import moves
from games.rules.events import Called, Dealt, Event, Paid, Recycled, Tied, Won

Frame: TypeAlias = dict[str, Any]

FACE_DOWN_FIELD: dict[type, str] = {Dealt: "piles", Recycled: "pile", Paid: "card"}


def next_frame(state: MatchState, event: Event, stop_reason: str = "") -> Frame:
    """Absorb the event, and describe what is public after it."""
    explanation = _explain(state, event)
    state.absorb(event)
    if state.ended:
        result = outcome(state, stop_reason)
        explanation = {"outcome": {"ending": result.ending, "winners": result.winners}}
    public = msgspec.to_builtins(event)
    public.pop(FACE_DOWN_FIELD.get(type(event)), None)
    table = state.table
    return {
        "type": "frame",
        "seq": event.seq,
        "event": public,
        "table": {
            "turn": table.turn,
            "flip": state.flip,
            "seats": [{"down": len(hand.down), "up": len(hand.up), "top": hand.top} for hand in table.hands],
            "pot": {"size": len(table.pot), "top": table.pot_top},
        },
        "state": {
            "dealer": table.dealer,
            "out": table.out,
            "left": state.left,
            "handicaps": state.handicaps,
            "flip_at_ms": state.flip_at_ms,
            "paused": state.paused,
        },
        **explanation,
    }


def frames(log: Log, stop_reason: str = "") -> Iterator[Frame]:
    state = MatchState(log.options, log.players)
    return (next_frame(state, event, stop_reason) for event in log.events)


def newest_frame(log: Log, stop_reason: str = "") -> Frame:
    return next_frame(MatchState(log.options, log.players, log.events[:-1]), log.events[-1], stop_reason)


def _explain(state: MatchState, event: Event) -> Frame:
    """What the state knows about an event just before it absorbs it."""
    match event:
        case Won() | Tied():
            return {"race": _race(state)}
        case Called(verdict="wrong"):
            return {"mistake": _mistake(state, event)}
        case Paid():
            return {"mistake": _mistake(state, state.mistakes[0])}
        case _:
            return {}


def _race(state: MatchState) -> dict[str, Any]:
    prize, runners = moves.prize(state.table), state.runners()
    start_ms = min(runner.flip_at_ms for runner in runners)
    calls = [
        {
            "seq": runner.call.seq,
            "seat": runner.call.seat,
            "press_ms": runner.moment_ms - runner.handicap_ms - start_ms,
            "handicap_ms": runner.handicap_ms,
            "moment_ms": runner.moment_ms - start_ms,
            "arrival_ms": runner.flip_at_ms + runner.call.observed_ms - start_ms,
        }
        for runner in runners
    ]
    return {"piles": prize.seats, "pot": prize.pot, "calls": calls}


def _mistake(state: MatchState, call: Called) -> dict[str, Any]:
    return {"why": state.why_wrong(call), "saw": state.sight(call.flip, call.credited_ms).seq}
