"""One pile's part of a frame."""

from typing import Any

from games.play.one_pile.state import OnePileState
from games.record.calls import mistake, race_calls
from games.rules.events import BaseEvent
from games.rules.one_pile.events import Called, Scored


def view(state: OnePileState) -> tuple[dict[str, Any], dict[str, Any]]:
    return {"flip": state.flip, "pile": state.pile}, {"stars": state.stars, "scored": state.races_settled}


def explain(state: OnePileState, event: BaseEvent) -> dict[str, Any]:
    match event:
        case Scored():
            return {"race": {"cards": state.pile, "calls": race_calls(state)}}
        case Called(verdict="wrong"):
            why = mistake(state, event)
            return {"mistake": why | {"cards": state.piles.get(why["saw"], ())}}
        case _:
            return {}
