"""The piles game's part of a frame."""

from typing import Any

from games.play.state import MatchState
from games.record.calls import mistake, race_calls
from games.rules import moves
from games.rules.events import BaseEvent, Called, Paid, Tied, Won


def view(state: MatchState) -> tuple[dict[str, Any], dict[str, Any]]:
    table = state.table
    cards = {
        "turn": table.turn,
        "flip": state.flip,
        "seats": [{"down": len(hand.down), "up": len(hand.up), "top": hand.top} for hand in table.hands],
        "pot": {"size": len(table.pot), "top": table.pot_top},
    }
    return cards, {"dealer": table.dealer}


def explain(state: MatchState, event: BaseEvent) -> dict[str, Any]:
    match event:
        case Won() | Tied():
            prize = moves.prize(state.table)
            return {"race": {"piles": prize.seats, "pot": prize.pot, "calls": race_calls(state)}}
        case Called(verdict="wrong"):
            return {"mistake": mistake(state, event)}
        case Paid():
            return {"mistake": mistake(state, state.mistakes[0])}
        case _:
            return {}


def face_down(state: MatchState) -> list[str]:
    return ["".join(hand.down) for hand in state.table.hands]
