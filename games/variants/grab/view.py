"""Grab the pile's part of a frame."""

from typing import Any

from games.engine.events import BaseEvent
from games.engine.frames import mistake, race_calls
from games.engine.hands.events import Called, Won
from games.variants.grab.events import Paid
from games.variants.grab.state import GrabState


def view(state: GrabState) -> tuple[dict[str, Any], dict[str, Any]]:
    table = state.table
    cards = {
        "turn": table.turn,
        "flip": state.flip,
        "seats": [{"down": len(hand)} for hand in table.hands],
        "middle": {"size": len(table.middle), "top": table.up[-state.options.cards_shown :]},
    }
    return cards, {"dealer": table.dealer, "buried": len(table.buried)}


def explain(state: GrabState, event: BaseEvent) -> dict[str, Any]:
    match event:
        case Won():
            return {"race": {"cards": state.table.pair(state.options.house_rules), "calls": race_calls(state)}}
        case Called(verdict="wrong"):
            return {"mistake": mistake(state, event)}
        case Paid(cards=cards):
            return {"mistake": mistake(state, state.mistakes[0]), "cost": len(cards)}
        case _:
            return {}
