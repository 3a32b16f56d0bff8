"""What a finished match leaves for a race against its players."""

from games.record.log import Log
from games.record.tally import own_moves
from games.rules.one_pile.events import Called, Dealt, Flipped


def run_of(log: Log) -> tuple[str, ...]:
    deal = log.events[0]
    assert isinstance(deal, Dealt)
    return deal.run


def presses(log: Log) -> list[list[tuple[int, int]]]:
    """Each seat's own presses, right or not: the card's place in the run, and the credited time."""
    flips = (event.seq for event in log.events if isinstance(event, Flipped))
    place = {seq: index for index, seq in enumerate(flips)}
    return [
        [(place[move.flip], move.credited_ms) for move in own if isinstance(move, Called)] for own in own_moves(log)
    ]
