import pytest

from games.models import Match, Process
from games.play.sitting import Sitting
from games.record.verify import verify
from tests.support.virtual import started, stored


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


def test_a_job_keeps_its_rhythm_though_it_fails(world, here):
    start_ms, runs_ms = world.now_ms, []

    async def job():
        runs_ms.append(world.now_ms - start_ms)
        raise ValueError

    here.loop.call_soon(lambda: here.supervisor.every(2, job, first_after_s=0.5))
    world.run(5000)
    assert runs_ms == [500, 2500, 4500]
