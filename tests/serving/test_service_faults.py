"""Redis or PostgreSQL goes away under two processes, with matches in play."""

import pytest
from redis import Redis as RedisClient

from tests.support.games import finish_and_audit, games_in_play
from tests.support.programs import Postgres, Redis
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.mark.parametrize("service", ["redis", "postgres"])
async def test_a_restart_stalls_play_with_a_banner_and_nobody_pays_for_it(own_servers, service, request):
    program = request.getfixturevalue(service)
    async with games_in_play(*own_servers) as games:
        program.stop()
        await eventually(lambda: all(game.all_told(stalled=True) for game in games), "the banner")
        await eventually(lambda: own_servers[0].health() == 503, "/healthz to say so")
        await eventually(lambda: program.start() or True)
        events = await finish_and_audit(games, own_servers[0])
        assert all(game.saw("resumed") and game.all_told(stalled=False) for game in games)
    assert [event for event in events if event["type"] == "paid" or event.get("auto")] == []


async def test_flushing_redis_loses_nothing(own_servers, redis):
    async with games_in_play(*own_servers) as games:
        with RedisClient.from_url(redis.url) as client:
            client.flushall()
        events = await finish_and_audit(games, own_servers[0])
    assert [event for event in events if event["type"] == "paid" or event.get("auto")] == []
