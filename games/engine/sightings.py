"""Which of a match's races each player found, for the report of a class that played without facts."""

from games.engine.events import Left
from games.engine.log import Log
from games.engine.races import Race, story
from games.engine.results import own_moves, took_part


def by_seat(log: Log) -> list[list[int | None]]:
    """For each race that they were there for, their time or None.

    Not every log says who was away, so a seat that did nothing at all is taken to have seen nothing.
    """
    races = story(log).races
    left_at = {event.seat: event.seq for event in log.events if isinstance(event, Left)}
    away = {event.seq: getattr(event, "away", ()) for event in log.events if event.settles_a_race}
    found: list[list[int | None]] = []
    for seat, moves in enumerate(own_moves(log)):
        was_there = took_part(moves)
        seen = (race for race in races if was_there and race.settled < left_at.get(seat, len(log.events) + 1))
        times = {race.settled: _time_of(seat, race) for race in seen}
        found.append([ms for settled, ms in times.items() if ms is not None or seat not in away[settled]])
    return found


def _time_of(seat: int, race: Race) -> int | None:
    return next((lane.press_ms for lane in race.lanes if lane.seat == seat and lane.verdict != "wrong"), None)
