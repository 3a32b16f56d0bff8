"""What can befall a single process on SQLite, with matches in play."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import psutil
import pytest

from tests.support.clients import Person
from tests.support.games import finish_and_audit, games_in_play
from tests.support.servers import Server
from tests.support.waiting import eventually, until


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


async def test_after_kill_9_and_a_new_start_players_come_back_and_nothing_seen_is_lost(own_server):
    async with games_in_play(own_server) as games:
        own_server.kill()
        seqs = [game.seq for game in games]
        own_server.launch()
        await finish_and_audit(games, own_server)
    for game, seq in zip(games, seqs, strict=True):
        after = [event["type"] for event in game.audit(own_server.url)[seq:]]
        assert "resumed" in after


async def test_sigterm_pauses_the_matches_and_after_a_restart_nobody_is_shown_as_present(own_server):
    async with games_in_play(own_server, count=1) as [game]:
        own_server.process.terminate()
        assert await eventually(lambda: own_server.process.poll() is not None)
        assert (own_server.process.returncode, game.regulars[0].sockets[0].close_code) == (0, 4503)
        await game.regulars[1].go_home()
        assert own_server.shell("print(Match.objects.get().status)") == "paused"
        own_server.launch()
        await eventually(lambda: game.saw("resumed"))
        assert [seat["connected"] for seat in game.regulars[0].heard("room")[-1]["seats"]] == [True, False]
        await finish_and_audit([game], own_server)
    assert "Traceback" not in own_server.log


def test_sigterm_ends_a_process_that_is_busy_with_requests(own_server):
    answers = []

    def keep_asking():
        person = Person(own_server.url)
        # On one connection that stays open, so that requests go on arriving during the drain.
        person.http = httpx.Client(base_url=own_server.url, timeout=60, verify=False)
        code = person.open_table()
        with suppress(httpx.TransportError), closing(person.http):
            while True:
                answers.append(person.post(f"/m/{code}/lock/").status_code)

    with ThreadPoolExecutor(6) as pool:
        askers = [pool.submit(keep_asking) for _ in range(6)]
        until(lambda: len(answers) > 30)
        own_server.stop()
    assert ([asker.result() for asker in askers], own_server.process.returncode, set(answers)) == ([None] * 6, 0, {302})


async def test_when_the_disk_is_full_nothing_unsaved_is_shown_and_play_resumes_by_itself(own_server):
    process = psutil.Process(own_server.process.pid)
    async with games_in_play(own_server) as games:
        # From here on, the system refuses every write to a file.
        process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        await eventually(lambda: all(game.all_told(stalled=True) for game in games), "the banner")
        await eventually(lambda: own_server.health() == 503, "/healthz to say so")
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        await finish_and_audit(games, own_server)
        assert all(game.saw("resumed") and game.all_told(stalled=False) for game in games)


async def test_a_backup_made_in_mid_match_restores_to_a_site_where_the_match_goes_on(own_server, tmp_path):
    backup = tmp_path / "my backups" / "copy.sqlite3"
    async with games_in_play(own_server, count=1, pace_ms=1000, time_limit_s=60) as [game]:
        await eventually(lambda: own_server.run("backup", backup))
    own_server.stop()
    assert own_server.shell("print(SiteSettings.objects.exclude(backed_up_at=None).count())") == "1"
    assert "never overwrites" in own_server.run("backup", backup, check=False).stderr

    own_server.run("restore", backup)
    own_server.start()
    async with game.regulars[0].person.socket(game.code) as socket:
        assert (await socket.expect("hello"))["seat"] == 0
        assert (await socket.event("resumed"))["seq"] > 2
