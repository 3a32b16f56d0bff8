"""A race in the few facts that its picture draws. Matches and seats store their closest one in this form."""

from operator import attrgetter
from typing import Any, TypeAlias

from games.engine.events import Left
from games.engine.log import Log
from games.engine.races import Lane, Race, Story

Photo: TypeAlias = dict[str, Any]


class Photos:
    def __init__(self, log: Log, story: Story) -> None:
        self._races, self._tie_ms = story.races, log.options.tie_ms
        self._left_at = {event.seat: event.seq for event in log.events if isinstance(event, Left)}

    def closest(self, seat: int | None = None) -> Photo | None:
        """Of the match, or of those whose margin is about this seat. Only a race that its times explain."""
        fronts = ((race, self._front(race)) for race in self._races)
        plain = (
            race
            for race, front in fronts
            if len(front) > 1
            and not any(map(self._is_stand_in, front))
            and seat in (None, *(lane.seat for lane in front))
        )
        return self._photo(min(plain, key=attrgetter("margin_ms"), default=None))

    def best(self) -> Photo | None:
        """The closest race or, where nobody had a rival, the quickest."""
        return self.closest() or self._photo(min(self._races, key=lambda race: race.lanes[0].press_ms, default=None))

    def at(self, seq: int) -> Photo | None:
        """The race that this event is part of. A late call may be logged in the middle of the next one."""
        called = (race for race in self._races if any(lane.seq == seq for lane in race.lanes))
        under_way = (race for race in self._races if race.opened <= seq <= race.settled)
        return self._photo(next(called, None) or next(under_way, None))

    def _photo(self, race: Race | None) -> Photo | None:
        if race is None:
            return None
        lanes = [
            {"seat": lane.seat, "press_ms": lane.press_ms, "handicap_ms": lane.handicap_ms}
            | ({"stand_in": True} if self._is_stand_in(lane) else {})
            for lane in self._front(race)
        ]
        margin_ms = race.margin_ms if len(lanes) > 1 else None
        return {"seq": race.last_call, "winners": race.winners, "margin_ms": margin_ms, "lanes": lanes}

    def _front(self, race: Race) -> list[Lane]:
        """All who tied, or the winner and the runner-up. One who was quick enough, and not counted, would mislead."""
        if race.margin_ms is None or (race.lanes[1].verdict != "right" and race.margin_ms <= self._tie_ms):
            return race.lanes[:1]
        return race.lanes[: max(2, len(race.winners))]

    def _is_stand_in(self, lane: Lane) -> bool:
        return self._left_at.get(lane.seat, lane.seq) < lane.seq
