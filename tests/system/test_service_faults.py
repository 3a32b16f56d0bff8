"""Redis or PostgreSQL goes away under two processes, with matches in play."""

import asyncio

import psycopg
import pytest
from redis import Redis as RedisClient

from tests.support.clients import Person
from tests.support.games import finish_and_audit, games_in_play
from tests.support.programs import Postgres, Redis
from tests.support.servers import Server
from tests.support.waiting import eventually, until
from tests.support.wires import Wire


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
        if service == "postgres":
            page = await asyncio.to_thread(games[0].regulars[0].person.get, "/me/")
            assert (page.status_code, 'http-equiv="refresh"' in page.text) == (503, True)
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


@pytest.mark.parametrize("service", ["redis", "postgres"])
async def test_connections_that_die_silently_are_replaced(tmp_path, postgres, redis, service):
    with Wire(postgres.port) as to_postgres, Wire(redis.port) as to_redis:
        urls = {
            "DATABASE_URL": to_postgres.url_for(postgres.migrated_database()),
            "REDIS_URL": to_redis.url_for(redis.url),
        }
        with Server(tmp_path, **urls) as server:
            async with games_in_play(server, count=1, pace_ms=1000, time_limit_s=60) as [game]:
                {"postgres": to_postgres, "redis": to_redis}[service].cut()
                await eventually(lambda: game.all_told(stalled=True), "the banner")
                assert server.health() == 503
                await eventually(lambda: game.saw("resumed"), "play to go on", timeout=30)
                ada = game.regulars[0].person
                assert [ada.get("/me/").status_code for _ in range(8)] == [200] * 8
                ada.do(game.code, "pause")
    assert "was lost" not in server.log


def test_a_redis_user_who_may_not_publish_is_not_healthy(tmp_path, redis):
    with RedisClient.from_url(redis.url) as client:
        client.execute_command("ACL SETUSER mute on >word ~* &* +@all -publish")
        server = Server(tmp_path, REDIS_URL=redis.url.replace("//", "//mute:word@"))
        server.launch()
        try:
            assert until(server.health) == 503
            assert Person(server.url).get("/healthz").json()["down"] == ["redis"]
            client.execute_command("ACL SETUSER mute +publish")
            server.wait_until_healthy()
        finally:
            server.stop()


async def test_a_match_whose_row_somebody_keeps_locked_waits_alone(own_servers):
    async with games_in_play(own_servers[0], pace_ms=300, time_limit_s=60) as (locked, other):
        with psycopg.connect(own_servers[0].environment["DATABASE_URL"]) as holder:
            holder.execute("SELECT 1 FROM games_match WHERE code = %s FOR UPDATE", [locked.code])
            await eventually(lambda: locked.all_told(stalled=True), "the banner")
            seq = other.seq
            await eventually(lambda: other.seq > seq + 10, "the other match to go on")
        await eventually(lambda: locked.saw("resumed"))
        assert not any(room["stalled"] for room in other.regulars[0].heard("room"))
