"""One pile's part of a frame."""

from typing import Any

from games.play.one_pile.state import OnePileState
from games.record.calls import race_calls
from games.rules.events import BaseEvent
from games.rules.one_pile.events import Scored


def view(state: OnePileState) -> tuple[dict[str, Any], dict[str, Any]]:
    return {"flip": state.flip, "pile": state.pile}, {"stars": state.stars, "scored": state.races_settled}


def explain(state: OnePileState, event: BaseEvent) -> dict[str, Any]:
    return {"race": {"cards": state.pile, "calls": race_calls(state)}} if isinstance(event, Scored) else {}
