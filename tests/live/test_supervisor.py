from contextlib import contextmanager

import pytest
from django.db import connection

from games.engine.sitting import Sitting
from games.engine.verifier import verify
from games.models import Match, Process
from games.services.matches import interruptions, lobby
from games.services.storage import store
from tests.support.virtual import seated, started, stored


def test_a_dead_processs_match_is_taken_over_once_its_lease_is_up(world, here, there):
    match, _, bo = started(here, there, time_limit_s=10)
    last = bo.wait_for("flipped", count=2)
    here.kill()
    world.run(2000)
    assert Match.objects.get().host_token == here.token
    assert bo.wait_for("resumed", within_ms=2100)["at_ms"] == last["at_ms"]
    bo.wait_for("ended")
    verify(stored(match))


@pytest.mark.parametrize("service", ["redis", "database"])
def test_in_an_outage_everybody_is_told_and_the_match_stands_still(world, here, there, service):
    _, ada, bo = started(here, there)
    last = ada.wait_for("flipped")
    getattr(world, service).is_down = True
    world.run(20_000)
    assert (ada.room["stalled"], bo.room["stalled"], here.supervisor.available) == (True, True, False)
    getattr(world, service).is_down = False
    assert bo.wait_for("resumed", within_ms=6000)["at_ms"] == last["at_ms"]
    assert (ada.room["stalled"], bo.room["stalled"]) == (False, False)


def test_a_broken_host_is_tried_again_later_and_stops_no_other(world, here, monkeypatch):
    (_, broken, _), (_, other, _) = started(here, here, ranks=6), started(here, here)
    advance = Sitting.advance
    with monkeypatch.context() as patch:
        patch.setattr(
            Sitting, "advance", lambda self, *a: 1 / 0 if self.state.options.ranks == 6 else advance(self, *a)
        )
        world.run(10_000)
    assert len(other.events("flipped")) == 9
    assert not other.room["stalled"]
    broken.wait_for("resumed")


def test_the_last_process_drains_by_pausing_its_matches(world, here):
    _, ada, _ = started(here, here)
    world.until(here.loop.create_task(here.supervisor.drain()).done, within_ms=1000)
    assert (ada.close_code, Match.objects.get().status, Process.objects.count()) == (4503, "paused", 0)


def test_a_job_keeps_its_rhythm_though_it_fails(world):
    start_ms, runs_ms = world.now_ms, []

    async def job():
        runs_ms.append(world.now_ms - start_ms)
        raise ValueError

    world.process().supervisor.every(2, job, first_after_s=0.5)
    world.run(5000)
    assert runs_ms == [500, 2500, 4500]


@contextmanager
def failing_inserts(when):
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE TRIGGER no BEFORE INSERT ON games_event WHEN {when} BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
        try:
            yield
        finally:
            cursor.execute("DROP TRIGGER no")


def test_a_match_that_cannot_be_stored_waits_alone_and_then_goes_on(world, here):
    (match, ada, _), (_, other, _) = started(here, here), started(here, here)
    with failing_inserts(f"NEW.match_id = {match.pk}"):
        world.run(10_000)
        assert (ada.room["stalled"], ada.room["countdown_ms"], here.supervisor.trouble) == (True, None, "")
    assert len(other.events("flipped")) == 9
    assert not any(room["stalled"] for room in other.of_type("room"))
    ada.wait_for("resumed", within_ms=3000)
    assert not ada.room["stalled"]


@pytest.mark.parametrize("dealt", [False, True])
def test_a_moderator_can_stop_a_match_that_cannot_be_stored(world, here, dealt):
    match, ada, _ = (started if dealt else seated)(here, here)
    with failing_inserts(f"NEW.match_id = {match.pk}"):
        lobby.start(match, ada.person)
        world.until(lambda: ada.room["stalled"])
        interruptions.stop(match)
        assert ada.wait_for("ended", within_ms=4000)["reason"] == "stopped"
        world.until(lambda: (ada.room["status"], ada.room["stalled"]) == ("ended", False))
    verify(stored(match))


def test_a_process_that_can_store_no_match_says_so_until_it_can(world, here):
    _, ada, _ = started(here, here)
    with failing_inserts("1"):
        world.run(2000)
        for _ in range(20):
            assert here.supervisor.trouble == "database"
            world.run(500)
    ada.wait_for("resumed", within_ms=5000)
    assert (here.supervisor.trouble, Match.objects.count()) == ("", 1)


def test_a_writer_that_breaks_once_stores_again(world, here, monkeypatch):
    _, ada, _ = started(here, here)
    with monkeypatch.context() as patch:
        patch.setattr(store, "append_all", lambda *_: 1 / 0)
        world.run(1500)
    ada.wait_for("resumed", within_ms=3000)


def test_a_subscription_that_has_gone_deaf_is_made_anew(world, here, there):
    _, _, bo = started(here, there)
    for layer in world.redis.layers:
        layer.names.clear()
    world.until(lambda: there.supervisor.trouble == "redis", within_ms=2100)
    bo.wait_for("resumed", within_ms=6000)


def test_when_the_database_goes_back_in_time_the_sockets_are_sent_to_start_again(world, here):
    match, ada, _ = started(here, here)
    ada.wait_for("flipped", count=3)
    match.events.filter(seq__gt=2).delete()
    Match.objects.update(last_seq=2)
    assert world.until(lambda: ada.close_code, within_ms=1100) == 4503
