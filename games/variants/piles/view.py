"""The piles game's part of a frame."""

from typing import Any

from games.engine.events import BaseEvent
from games.engine.frames import mistake, race_calls
from games.engine.hands.events import Called, Tied, Won
from games.variants.piles import moves
from games.variants.piles.events import Paid
from games.variants.piles.state import PilesState


def view(state: PilesState) -> tuple[dict[str, Any], dict[str, Any]]:
    table = state.table
    cards = {
        "turn": table.turn,
        "flip": state.flip,
        "seats": [{"down": len(hand.down), "up": len(hand.up), "top": hand.top} for hand in table.hands],
        "pot": {"size": len(table.pot), "top": table.pot_top},
    }
    return cards, {"dealer": table.dealer}


def explain(state: PilesState, event: BaseEvent) -> dict[str, Any]:
    match event:
        case Won() | Tied():
            prize = moves.prize(state.table)
            return {"race": {"piles": prize.seats, "pot": prize.pot, "calls": race_calls(state)}}
        case Called(verdict="wrong"):
            return {"mistake": mistake(state, event)}
        case Paid():
            return {"mistake": mistake(state, state.mistakes[0]), **_payment(state)}
        case _:
            return {}


def _payment(state: PilesState) -> dict[str, Any]:
    """Of a penalty of several cards: which this is, and how many its seat can pay."""
    call = state.mistakes[0]
    owed = state.mistakes.count(call)
    paid = state.cost_of(call) - owed
    total = paid + min(owed, state.table.hands[call.seat].size)
    return {"payment": {"card": paid + 1, "of": total}} if total > 1 else {}
