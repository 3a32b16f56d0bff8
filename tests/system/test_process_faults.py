"""One of two processes dies, freezes or drains, with matches in play."""

import signal

import pytest

from tests.support.games import finish_and_audit, games_in_play
from tests.support.waiting import eventually


def host_and_other(servers, game):
    return servers if f"match {game.code[:8]}: hosted" in servers[0].log else servers[::-1]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
async def test_when_a_process_goes_its_matches_go_on_in_the_other(own_servers, ending):
    async with games_in_play(*own_servers, count=3) as games:
        host, other = host_and_other(own_servers, games[0])
        host.process.send_signal(ending)
        events = await finish_and_audit(games, other)
    assert f"match {games[0].code[:8]}: taken over" in other.log
    assert "paused" not in [event["type"] for event in events]
    assert host.process.wait(30) == (0 if ending == signal.SIGTERM else -signal.SIGKILL)
    assert "Traceback" not in host.log + other.log


async def test_a_process_frozen_past_its_lease_writes_and_shows_nothing_stale(own_servers):
    async with games_in_play(*own_servers, count=3) as games:
        # On a busy machine, the first to begin may be nearly over by now.
        games.sort(key=lambda game: len(game.seen))
        host, other = host_and_other(own_servers, games[0])
        host.process.send_signal(signal.SIGSTOP)
        await eventually(lambda: games[0].saw("resumed"), "the take-over")
        host.process.send_signal(signal.SIGCONT)
        await finish_and_audit(games, other)
        # The thawed process serves its own players again, to the end.
        await eventually(lambda: games[0].all_told(status="ended"))
    assert "Traceback" not in host.log + other.log
