from msgspec.structs import replace

from games.engine.photo_finish import closest_race
from games.engine.races import story
from tests.support.logs import kept_log


def test_a_bot_that_plays_for_somebody_who_left_is_not_photographed_as_them():
    log = kept_log("one-pile")
    first, second = story(log).races[:2]
    # The stand-in's race is made the closer one.
    events = list(log.events[: second.settled])
    rival = events[second.lanes[1].seq - 1]
    events[rival.seq - 1] = replace(rival, credited_ms=second.lanes[0].moment_ms - rival.handicap_ms + 30)
    shortened = replace(log, events=events)
    assert story(shortened).closest.seq == second.last_call
    assert closest_race(shortened)["seq"] == first.last_call
