"""The closest race of a match, in the few facts that its result page draws."""

from operator import attrgetter
from typing import Any

from games.record.log import Log
from games.record.story import story


def closest_race(log: Log) -> dict[str, Any] | None:
    """Only a race that its times explain: one that a call would have won, had it counted, needs the replay's words."""
    plain = [
        race
        for race in story(log).races
        if race.margin_ms is not None and (race.lanes[1].verdict == "right" or race.margin_ms > log.options.tie_ms)
    ]
    race = min(plain, key=attrgetter("margin_ms"), default=None)
    if race is None:
        return None
    lanes = [
        {"seat": lane.seat, "press_ms": lane.press_ms, "handicap_ms": lane.handicap_ms}
        for lane in race.lanes
        if lane.verdict != "wrong"
    ]
    return {"seq": race.last_call, "winners": race.winners, "margin_ms": race.margin_ms, "lanes": lanes}
