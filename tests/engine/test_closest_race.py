from msgspec.structs import replace

from games.engine.photo_finish import Photos
from games.engine.races import story
from tests.support.logs import Script, kept_log


def test_a_bot_that_plays_for_somebody_who_left_is_not_photographed_as_them():
    log = kept_log("one-pile")
    first, second = story(log).races[:2]
    # The stand-in's race is made the closer one.
    events = list(log.events[: second.settled])
    rival = events[second.lanes[1].seq - 1]
    events[rival.seq - 1] = replace(rival, credited_ms=second.lanes[0].moment_ms - rival.handicap_ms + 30)
    shortened = replace(log, events=events)
    assert story(shortened).closest.seq == second.last_call
    photos = Photos(shortened, story(shortened))
    assert photos.closest()["seq"] == first.last_call
    assert [lane["seat"] for lane in photos.at(second.settled)["lanes"] if "stand_in" in lane] == [1]


def test_a_seats_closest_race_is_one_whose_margin_is_about_it():
    script = Script("AC 2C", "AD 3C", "4C 2D")
    script.flip(0, "AC").flip(1, "AD").call(0, 300).call(1, 330).call(2, 331).won(0, "AC AD")
    log = script.ended()
    photos = Photos(log, story(log))
    assert [photos.closest(seat) and photos.closest(seat)["margin_ms"] for seat in range(3)] == [30, 30, None]


def test_a_rival_who_was_quicker_and_not_counted_is_left_out_of_the_picture():
    script = Script("AC", "AD").flip(0, "AC").flip(1, "AD").call(0, 400).won(0, "AC AD")
    log = script.call(1, 300, "late", lag_ms=150, allowance_ms=150).ended()
    photos = Photos(log, story(log))
    assert (photos.closest(), photos.best()["margin_ms"], len(photos.best()["lanes"])) == (None, None, 1)
