"""Which of a match's races each player found, for a class's report."""

from games.record.log import Log
from games.record.story import story
from games.record.tally import own_moves
from games.rules.events import Called, Flipped, Left


def by_seat(log: Log) -> list[list[int | None]]:
    """For each race, their time or None. This log does not say who was away, so a seat that did nothing saw nothing."""
    races = story(log).races
    left_at = {event.seat: event.seq for event in log.events if isinstance(event, Left)}
    found: list[list[int | None]] = []
    for seat, moves in enumerate(own_moves(log)):
        was_there = any(isinstance(move, Called) or (isinstance(move, Flipped) and not move.auto) for move in moves)
        seen = (race for race in races if was_there and race.settled < left_at.get(seat, len(log.events) + 1))
        lanes = ([lane for lane in race.lanes if lane.seat == seat and lane.verdict != "wrong"] for race in seen)
        found.append([own[0].press_ms if own else None for own in lanes])
    return found
