import pytest

from games.models import Match
from games.services.matches import lobby
from tests.support.virtual import Device, seated, started


def test_a_socket_that_stops_answering_is_away_after_6_s_and_closed_after_20(world, here):
    _, ada, bo = seated(here, here)
    world.run(10)
    bo.answers_pings, since_ms = False, world.now_ms
    world.until(lambda: not ada.room["seats"][1]["connected"])
    assert world.now_ms - since_ms == pytest.approx(7000, abs=1050)
    assert world.until(lambda: bo.close_code) == 4408
    assert world.now_ms - since_ms == pytest.approx(21_000, abs=1050)


def test_the_players_of_a_dead_process_are_soon_shown_as_away(world, here, there):
    _, ada, _ = seated(here, there)
    assert ada.room["seats"][1]["connected"]
    there.kill()
    world.until(lambda: not ada.room["seats"][1]["connected"], within_ms=6500)


def test_the_controls_pass_on_when_the_creator_has_been_away_for_30_s(world, here):
    _, ada, bo = seated(here, here)
    ada.hang_up()
    world.run(29_900)
    assert not bo.room["you"]["creator"]
    world.until(lambda: bo.room["you"]["creator"], within_ms=2200)


def test_a_lost_frame_is_made_up_for_from_the_database(world, here, there):
    _, ada, bo = started(here, there, pace_ms=5000)
    world.redis.loses = lambda message: message["type"] == "frames"
    flip = ada.wait_for("flipped")
    assert bo.wait_for("flipped", within_ms=2100) == flip


def test_a_lost_notice_is_made_up_for_and_a_deleted_match_closes_its_sockets(world, here):
    match, ada = seated(here)
    world.redis.loses = lambda message: message["type"] == "changed"
    lobby.set_locked(match, ada.person, True)
    world.until(lambda: ada.room["locked"], within_ms=1100)
    Match.objects.all().delete()
    assert world.until(lambda: ada.close_code, within_ms=1100) == 4404


def test_one_slow_pong_from_a_page_that_is_still_loading_is_no_slow_connection(world, here):
    match, far, _ = seated(here, here, away_ms=(700, 0))
    busy = Device(here, match)
    busy.answers_pings = False
    [ping] = world.until(lambda: busy.of_type("ping"))
    busy.send({"type": "pong", "n": ping["n"]}, after_ms=900)
    busy.answers_pings = True
    world.run(5000)
    assert not any(ping["too_far"] for ping in busy.of_type("ping"))
    assert far.of_type("ping")[-1]["too_far"]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_socket_that_opens_between_two_cards_is_told_the_time(world, here, there, elsewhere):
    match, ada, _ = started(here, here, pace_ms=5000)
    flip = ada.wait_for("flipped")
    world.run(3000)
    late = Device(there if elsewhere else here, match)
    [clock] = world.until(lambda: late.of_type("clock"), within_ms=200)
    assert clock["at_ms"] - flip["at_ms"] == pytest.approx(3000, abs=200)
    assert ada.of_type("clock") == []
