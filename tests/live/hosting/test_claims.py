"""Where a match is hosted, and what that saves."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Match, Process, codes
from games.services.classes import rounds
from games.services.matches import interruptions, lobby
from games.services.storage import leases
from tests.support.classes import class_of, tables
from tests.support.matches import guest, waiting_match
from tests.support.virtual import Device, seated, started


def host_of(match):
    return Match.objects.get(pk=match.pk).host_token


def begun():
    """Nobody has connected to it yet."""
    match = waiting_match(ada := guest(), bots=1)
    lobby.start(match, ada)
    return match, ada


@pytest.mark.parametrize("place", [0, 1])
def test_a_match_goes_to_the_process_that_its_player_comes_to(world, here, there, place):
    match, ada = begun()
    world.run(2500)
    assert host_of(match) == ""
    Device(process := world.processes[place], match, ada).wait_for("dealt", within_ms=2600)
    assert host_of(match) == process.token


def test_a_match_that_nobody_comes_to_is_hosted_after_a_wait_and_a_stopped_one_at_once(world, here, there):
    (lonely, _), (stopped, _) = begun(), begun()
    interruptions.stop(stopped)
    world.run(600)
    assert (host_of(lonely), Match.objects.get(pk=stopped.pk).status) == ("", "ended")
    world.until(lambda: host_of(lonely), within_ms=3000)


def test_a_lost_notice_of_the_start_does_not_send_a_match_elsewhere(world, here, there):
    match, ada, _ = seated(there, there)
    world.redis.loses = lambda message: message["type"] == "changed"
    lobby.start(match, ada.person)
    assert world.until(lambda: host_of(match), within_ms=600) == there.token


def test_of_those_that_are_left_the_process_with_players_takes_over(world, here, there):
    third = world.process()
    match, _, bo = started(here, third)
    here.kill()
    bo.wait_for("resumed", within_ms=4100)
    assert host_of(match) == third.token


def test_a_match_stays_with_its_host_though_its_lease_has_lapsed_for_a_moment(world, here, there):
    match, ada, _ = started(here, here, pace_ms=3000)
    here.freeze(3500)
    world.run(75_000)
    assert (host_of(match), ada.events("resumed")) == (here.token, [])


def test_a_dead_process_is_forgotten_only_once_its_matches_have_other_hosts(db):
    match, _ = begun()
    leases.claim("dead", match.code)
    Process.objects.update(seen_at=(ago := timezone.now() - timedelta(1)), lease_until=ago)
    leases.forget_dead_processes()
    assert leases.claim("next", *leases.sweep("next")) == [match.code]
    leases.forget_dead_processes()
    assert [process.token for process in Process.objects.all()] == ["next"]


def test_nothing_of_a_match_goes_by_redis_unless_another_process_has_a_room(world, here, there):
    def said_in(ms):
        world.redis.said.clear()
        world.run(ms)
        return {message["type"] for message in world.redis.said} - {"echo"}

    match, ada, _ = started(here, here)
    assert said_in(5000) == set()
    watcher = Device(there, match)
    assert said_in(5000) == {"frames", "report", "whattime", "time"}
    assert watcher.events() == ada.events()[-len(watcher.events()) :]
    assert (ada.room["watchers"], {seat["connected"] for seat in watcher.room["seats"]}) == (1, {True})
    watcher.hang_up()
    world.run(7000)
    assert said_in(5000) == set()


def test_a_room_that_opens_elsewhere_gets_the_card_that_came_before_its_host_heard_of_it(world, here, there):
    match, ada, _ = started(here, here)
    world.redis.loses = lambda message: message["type"] == "report"
    watcher = Device(there, match)
    flipped = ada.wait_for("flipped")
    world.run(50)
    assert [event["type"] for event in watcher.events()] == ["dealt"]
    world.redis.loses = lambda message: False
    Device(there, match)
    world.until(lambda: flipped in watcher.events(), within_ms=50)


def test_a_class_is_dealt_together_though_its_tables_find_their_hosts_apart(world, here, there, monkeypatch):
    start, start_ms = timezone.now(), world.now_ms
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(milliseconds=world.now_ms - start_ms))
    classroom = class_of(6)
    rounds.start(classroom, classroom.owner)
    devices = []
    for match, process in zip(tables(classroom), (here, there), strict=True):
        devices.append(Device(process, match, match.seats.first().player))
        world.run(2500)
    for device in devices:
        device.wait_for("dealt")
    assert abs(devices[0].shown_at_ms[1] - devices[1].shown_at_ms[1]) < 50


@pytest.mark.parametrize("token", ["mine", "another's"])
def test_an_idle_sweep_does_the_same_work_however_many_matches_are_in_play(db, token):
    def steps_with(more):
        held = {"status": "playing", "host_token": token}
        Match.objects.bulk_create(Match(code=codes.new_code(), **held) for _ in range(more))
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        assert leases.sweep("mine") == {}
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    steps_with(10)
    assert steps_with(0) == steps_with(500)
