"""How a frame explains a race's calls, and a mistake."""

from typing import Any

from games.play.base_state import AnyCalled, BaseState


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


def mistake(state: BaseState, call: AnyCalled) -> dict[str, Any]:
    return {"why": state.why_wrong(call), "saw": state.sight(call.flip, call.credited_ms).seq}
