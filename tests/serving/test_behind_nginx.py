import itertools
from contextlib import AsyncExitStack

from tests.support.clients import SHORT, Person
from tests.support.nginx import Nginx
from tests.support.programs import free_port
from tests.support.servers import started_together


def test_no_port_is_given_out_twice(monkeypatch):
    taken = free_port()
    draws = itertools.chain([taken - 10_000], range(22_000))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(draws))
    assert free_port() != taken


async def test_a_match_is_played_through_nginx_over_tls_to_two_processes(tmp_path, postgres, redis):
    nginx = Nginx(tmp_path)
    variables = {"SNAP_PUBLIC_URL": nginx.url, "SNAP_TRUSTED_PROXIES": "127.0.0.1", "REDIS_URL": redis.url}
    async with AsyncExitStack() as stack:
        servers = stack.enter_context(started_together(tmp_path, DATABASE_URL=postgres.new_database(), **variables))
        stack.enter_context(nginx.in_front_of(*servers))
        ada, bo = Person(nginx.url, "Ada", nginx.tls), Person(nginx.url, "Bo", nginx.tls)
        code = ada.open_table(seats=2, **SHORT)
        bo.join(code)
        # nginx takes its processes in turn, so these two sockets are on different ones.
        first = await stack.enter_async_context(ada.socket(code, reacts_ms=110))
        second = await stack.enter_async_context(bo.socket(code, reacts_ms=150))
        ada.do(code, "start")
        assert await first.event("ended") == await second.event("ended")
        assert all(cookie.secure for cookie in ada.http.cookies.jar)
        assert f"{nginx.url}/m/{(waiting := ada.open_table())}/" in ada.get(f"/m/{waiting}/").text
        assert "no issues" in servers[0].run("check", "--deploy", "--fail-level", "WARNING").stdout
        assert ada.http.cookies["sessionid"] not in servers[0].log + servers[1].log
