"""What a finished match leaves for a race against its players."""

from games.engine.events import Called
from games.engine.log import Log
from games.engine.results import own_moves


def presses(log: Log) -> list[list[tuple[int, int]]]:
    """Each seat's own presses, right or not: the card's place in the run, and the credited time."""
    flips = (event.seq for event in log.events if event.type == "flipped")
    place = {seq: index for index, seq in enumerate(flips)}
    return [
        [(place[move.flip], move.credited_ms) for move in own if isinstance(move, Called)] for own in own_moves(log)
    ]
