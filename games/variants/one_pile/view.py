"""One pile's part of a frame."""

from collections.abc import Sequence
from typing import Any

from games.engine.events import BaseEvent, Called
from games.engine.frames import mistake, race_calls
from games.variants.one_pile.events import Scored
from games.variants.one_pile.options import OnePileOptions
from games.variants.one_pile.state import OnePileState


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


def progress(options: OnePileOptions, events: Sequence[BaseEvent]) -> tuple[float, dict[int, int]]:
    scored = [event for event in events if isinstance(event, Scored)]
    return len(scored) / options.pairs, dict(enumerate(scored[-1].stars if scored else ()))
