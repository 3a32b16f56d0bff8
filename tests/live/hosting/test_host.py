from itertools import pairwise

import pytest

from games.engine.verifier import verify
from games.models import Match
from games.services.matches import interruptions, lobby
from tests.support.virtual import Device, seated, started, stored


def test_the_deal_follows_the_countdown_and_cards_come_at_the_pace_plus_the_largest_allowance(world, here):
    match, ada, _ = seated(here, here, away_ms=(0, 200), pace_ms=500)
    lobby.start(match, ada.person)
    countdown_ms = world.until(lambda: ada.room["countdown_ms"])
    since_ms = world.now_ms
    ada.wait_for("flipped", count=4)
    assert countdown_ms == 2400
    assert ada.shown_at_ms[1] - since_ms == pytest.approx(2400, abs=25)
    gaps_ms = [later["at_ms"] - event["at_ms"] for event, later in pairwise(ada.events())]
    assert gaps_ms == pytest.approx([500 + 200 + 60] * 4, abs=3)


def test_a_card_is_shown_only_once_it_is_stored_and_is_timed_from_then(world, here):
    _, ada, _ = started(here, here)
    ada.wait_for("flipped")
    world.run(1000)
    world.database.stall(900)
    world.run(899)
    assert len(ada.events("flipped")) == 1
    ada.call(3, reacts_ms=300)
    assert ada.wait_for("called")["observed_ms"] == pytest.approx(300, abs=2)


def test_the_quicker_eye_wins_from_further_away_and_on_another_process(here, there):
    _, near, far = started(here, there, away_ms=(0, 300))
    near.call(3, reacts_ms=400)
    far.call(3, reacts_ms=360)
    assert near.wait_for("won")["seat"] == 1
    assert [(call["seat"], call["credited_ms"]) for call in near.events("called")] == [(0, 400), (1, 360)]


def test_a_pause_waits_for_the_open_race_and_then_the_match_has_no_host(world, here):
    match, near, _ = started(here, here, away_ms=(0, 400))
    near.call(3, reacts_ms=200)
    near.wait_for("called")
    interruptions.pause(match, near.person)
    world.until(lambda: near.room["status"] == "paused")
    assert [event["type"] for event in near.events()[-2:]] == ["won", "paused"]
    assert Match.objects.get().host_token == ""


def test_a_host_that_has_lost_its_match_shows_nothing_more(world, here):
    match, ada, _ = started(here, here)
    ada.wait_for("flipped")
    world.run(1055)
    Match.objects.update(host_token="another")
    world.run(5000)
    assert len(ada.events()) == len(stored(match).events) == 2


def test_bots_play_in_real_time_while_somebody_watches_and_then_finish_at_once(world, here):
    match, ada = started(here, bots=2, ranks=6)
    watcher = Device(here, match)
    interruptions.leave(match, ada.person)
    ada.hang_up()
    world.run(5000)
    assert watcher.events()[-1]["at_ms"] <= 5000
    watcher.hang_up()
    world.run(2000)
    verify(log := stored(match))
    assert log.events[-1].at_ms > 20_000
