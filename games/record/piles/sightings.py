"""Which of a match's races each player found, for a class's report."""

from games.record.log import Log
from games.record.races import Race
from games.record.story import story
from games.record.tally import own_moves
from games.rules.events import Called, Flipped, Left, Tied, Won


def by_seat(log: Log) -> list[list[int | None]]:
    """For each race that they were there for, their time or None.

    Not every log says who was away, so a seat that did nothing at all is taken to have seen nothing.
    """
    races = story(log).races
    left_at = {event.seat: event.seq for event in log.events if isinstance(event, Left)}
    away = {event.seq: event.away for event in log.events if isinstance(event, Won | Tied)}
    found: list[list[int | None]] = []
    for seat, moves in enumerate(own_moves(log)):
        was_there = any(isinstance(move, Called) or (isinstance(move, Flipped) and not move.auto) for move in moves)
        seen = (race for race in races if was_there and race.settled < left_at.get(seat, len(log.events) + 1))
        times = {race.settled: _time_of(seat, race) for race in seen}
        found.append([ms for settled, ms in times.items() if ms is not None or seat not in away[settled]])
    return found


def _time_of(seat: int, race: Race) -> int | None:
    return next((lane.press_ms for lane in race.lanes if lane.seat == seat and lane.verdict != "wrong"), None)
