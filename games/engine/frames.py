"""What a screen draws after each event. This is the one place that hides the face-down cards."""

from typing import Any, TypeAlias

import msgspec

from games.engine.events import BaseEvent, Called
from games.engine.log import Log
from games.engine.outcome import outcome
from games.engine.state import BaseState

Frame: TypeAlias = dict[str, Any]


def next_frame(state: BaseState, event: BaseEvent, stop_reason: str = "") -> Frame:
    """Absorb the event, and describe what is public after it."""
    game = state.options.game
    explanation = game.explain(state, event)
    state.absorb(event)
    if state.ended:
        result = outcome(state, stop_reason)
        explanation = {"outcome": {"ending": result.ending, "winners": result.winners}}
    public = msgspec.to_builtins(event)
    public.pop(event.secret, None)
    table, own_state = game.view(state)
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


def newest_frame(log: Log, stop_reason: str = "") -> Frame:
    return next_frame(log.options.game.state(log.options, log.players, log.events[:-1]), log.events[-1], stop_reason)


def race_calls(state: BaseState) -> list[dict[str, int]]:
    runners = state.runners()
    start_ms = min((runner.flip_at_ms for runner in runners), default=0)
    return [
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


def mistake(state: BaseState, call: Called) -> dict[str, Any]:
    return {"why": state.why_wrong(call), "saw": state.sight(call.flip, call.credited_ms).seq}
