"""The closest race of a match, in the few facts that its result page draws."""

from operator import attrgetter
from typing import Any

from games.engine.events import Left
from games.engine.log import Log
from games.engine.races import Lane, Race, story


def closest_race(log: Log) -> dict[str, Any] | None:
    """Only a race that its times explain. The replay has the words for the others."""
    left_at = {event.seat: event.seq for event in log.events if isinstance(event, Left)}

    def is_plain(race: Race) -> bool:
        if race.margin_ms is None:
            return False
        missed_out = race.lanes[1].verdict != "right" and race.margin_ms <= log.options.tie_ms
        stand_ins = [lane for lane in _front(race) if left_at.get(lane.seat, lane.seq) < lane.seq]
        return not missed_out and not stand_ins

    race = min(filter(is_plain, story(log).races), key=attrgetter("margin_ms"), default=None)
    if race is None:
        return None
    lanes = [{"seat": lane.seat, "press_ms": lane.press_ms, "handicap_ms": lane.handicap_ms} for lane in _front(race)]
    return {"seq": race.last_call, "winners": race.winners, "margin_ms": race.margin_ms, "lanes": lanes}


def _front(race: Race) -> list[Lane]:
    """Those whom its margin is about: all who tied, or the winner and the runner-up."""
    return race.lanes[: max(2, len(race.winners))]
