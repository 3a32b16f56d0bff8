"""Grab the pile through real hosts and rooms, on the virtual clock. Its second card makes a pair."""

from msgspec.structs import replace

from games.engine.verifier import verify
from games.models import Match
from games.services.matches import interruptions, rematches
from games.variants import PRESETS
from tests.support.virtual import Device, started, stored

SHORT = replace(PRESETS["grab"], flip_timeout_ms=0, time_limit_s=15)


def play_out(match, device):
    device.wait_for("ended", within_ms=120_000)
    verify(stored(match))
    return Match.objects.get(pk=match.pk)


def test_the_quicker_eye_far_away_takes_the_pile_and_the_match_and_has_a_rematch(here, there):
    match, near, far = started(here, there, away_ms=(0, 300), options=SHORT)
    watcher = Device(there, match)
    flip = near.wait_for("flipped", count=2)["seq"]
    near.call(flip, 400)
    far.call(flip, 360)
    assert (near.wait_for("won")["seat"], near.wait_for("flipped", count=3)["seat"]) == (1, 1)
    match = play_out(match, watcher)
    assert [seat.place for seat in match.seats.all()] == [2, 1]
    assert (match.photo_finish["winners"], match.photo_finish["margin_ms"]) == ([1], 40)
    assert rematches.next_match(match, near.person).options == SHORT


def test_another_process_takes_over_in_the_middle_of_a_race(world, here, there):
    match, ada, bo = started(here, there, options=SHORT)
    ada.hang_up()
    ada = Device(there, match, ada.person)
    flip = bo.wait_for("flipped", count=2)["seq"]
    world.run(50)
    here.kill()
    ada.call(flip, 500)
    bo.call(flip, 300)
    assert bo.wait_for("won")["seat"] == 1
    assert len(bo.events("resumed")) == 1
    play_out(match, bo)


def test_a_pause_and_a_restart_keep_the_pile_and_the_price_of_a_mistake(world, here):
    match, ada, bo = started(here, here, options=SHORT)
    ada.call(ada.wait_for("flipped")["seq"], 300)
    ada.wait_for("paid")
    interruptions.pause(match, ada.person)
    ada.wait_for("paused")
    table = ada.of_type("frame")[-1]["table"]
    here.kill()
    again = world.process()
    ada, bo = Device(again, match, ada.person), Device(again, match, bo.person)
    world.run(5000)
    assert ada.of_type("frame")[-1]["table"] == table
    assert table["middle"] == {"size": 2, "top": ["AC"]}
    interruptions.resume(match, ada.person)
    ada.call(ada.wait_for("flipped", count=2)["seq"], 1150)
    ada.wait_for("paid")
    assert [frame["cost"] for frame in ada.of_type("frame") if "cost" in frame] == [2]
    play_out(match, bo)
