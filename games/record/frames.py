"""What a screen draws after each event. This is the one place that hides the face-down cards."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec

from games.play.base_state import BaseState
from games.play.game import new_state
from games.record.log import Log
from games.record.outcome import outcome
from games.record.recorder import recorder_of
from games.rules.events import BaseEvent, Dealt, Paid, Recycled
from games.rules.one_pile import events as one_pile

Frame: TypeAlias = dict[str, Any]

FACE_DOWN_FIELD: dict[type, str] = {Dealt: "piles", Recycled: "pile", Paid: "card", one_pile.Dealt: "run"}


def next_frame(state: BaseState, event: BaseEvent, stop_reason: str = "") -> Frame:
    """Absorb the event, and describe what is public after it."""
    recorder = recorder_of(state.options)
    explanation = recorder.explain(state, event)
    state.absorb(event)
    if state.ended:
        result = outcome(state, stop_reason)
        explanation = {"outcome": {"ending": result.ending, "winners": result.winners}}
    public = msgspec.to_builtins(event)
    public.pop(FACE_DOWN_FIELD.get(type(event)), None)
    table, own_state = recorder.view(state)
    return {
        "type": "frame",
        "seq": event.seq,
        "event": public,
        "table": table,
        "state": {
            **own_state,
            "out": state.out,
            "left": state.left,
            "handicaps": state.handicaps,
            "flip_at_ms": state.flip_at_ms,
            "paused": state.paused,
        },
        **explanation,
    }


def frames(log: Log, stop_reason: str = "") -> Iterator[Frame]:
    state = new_state(log.options, log.players)
    return (next_frame(state, event, stop_reason) for event in log.events)


def newest_frame(log: Log, stop_reason: str = "") -> Frame:
    return next_frame(new_state(log.options, log.players, log.events[:-1]), log.events[-1], stop_reason)
