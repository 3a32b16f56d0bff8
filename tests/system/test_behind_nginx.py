import itertools
import re
import time
from contextlib import AsyncExitStack, ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import httpx
import pytest

from snapsite import pages
from tests.support.clients import SHORT, Person, Socket
from tests.support.nginx import Nginx
from tests.support.programs import free_port
from tests.support.servers import ROOT, Server, started_together
from tests.support.waiting import eventually


def measure(server, name):
    lines = httpx.get(f"http://127.0.0.1:{server.metrics_port}/").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"snap_{name} "))


def test_nginx_shares_out_pages_and_matches_but_keeps_each_match_together(tmp_path):
    class Teller(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Port", self.server.server_port)
            self.end_headers()

    def port_of(path):
        return person.get(path).headers["Port"]

    nginx, places = Nginx(tmp_path), [SimpleNamespace(port=free_port()) for _ in range(2)]
    person = Person(nginx.url, tls=nginx.tls)
    with ExitStack() as stack:
        for place in places:
            teller = stack.enter_context(HTTPServer(("127.0.0.1", place.port), Teller))
            Thread(target=teller.serve_forever).start()
            stack.callback(teller.shutdown)
        stack.enter_context(nginx.in_front_of(*places))
        assert port_of("/") != port_of("/")
        ports = [(port_of(f"/ws/m/CODE{n:04}/"), port_of(f"/ws/m/CODE{n:04}/?again")) for n in range(30)]
    assert set(ports) == {(str(place.port),) * 2 for place in places}


@pytest.mark.parametrize("path", ["/c/A2A2A2A2/", "/m/A2A2A2A2A2A2A2A2/result/", "/i18n/catalog.js"])
def test_nginx_waits_for_a_page_that_has_queued_for_as_long_as_any_does(tmp_path, path):
    """At ten times the speed."""

    class Queued(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(pages.LONGEST_WAIT_S / 10)
            self.send_response(200)
            self.end_headers()

    timeouts = re.findall(r"proxy_read_timeout (\d+)s", (ROOT / "deploy/nginx.conf").read_text())
    quicker = {f"proxy_read_timeout {seconds}s": f"proxy_read_timeout {seconds}00ms" for seconds in timeouts}
    nginx, place = Nginx(tmp_path), SimpleNamespace(port=free_port())
    with HTTPServer(("127.0.0.1", place.port), Queued) as queued, nginx.in_front_of(place, place, **quicker):
        Thread(target=queued.handle_request).start()
        assert Person(nginx.url, tls=nginx.tls).get(path).status_code == 200
    assert pages.CROWDED.fullmatch(path)


def test_no_port_is_given_out_twice(monkeypatch):
    taken = free_port()
    draws = itertools.chain([taken - 10_000], range(22_000))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(draws))
    assert free_port() != taken


async def test_a_match_is_played_through_nginx_over_tls_on_the_process_that_has_its_sockets(tmp_path, postgres, redis):
    nginx = Nginx(tmp_path)
    variables = {"SNAP_PUBLIC_URL": nginx.url, "SNAP_TRUSTED_PROXIES": "127.0.0.1", "REDIS_URL": redis.url}
    async with AsyncExitStack() as stack:
        variables |= {"DATABASE_URL": postgres.migrated_database(), "metered": True}
        servers = stack.enter_context(started_together(tmp_path, **variables))
        stack.enter_context(nginx.in_front_of(*servers))
        ada, bo = Person(nginx.url, "Ada", nginx.tls), Person(nginx.url, "Bo", nginx.tls)
        classroom = ada.post("/c/new/").headers["location"]
        bo.post(f"{classroom}join/")
        waiting_child = await stack.enter_async_context(Socket(bo.connect(classroom.split("/")[2], kind="c")))
        code = ada.open_table(seats=2, **SHORT)
        bo.join(code)
        first = await stack.enter_async_context(ada.socket(code, reacts_ms=110))
        second = await stack.enter_async_context(bo.socket(code, reacts_ms=150))
        ada.do(code, "start")
        assert await first.event("ended") == await second.event("ended")
        assert sorted((measure(each, "sockets"), measure(each, "events_total") > 0) for each in servers) == [
            (0, False),
            (2, True),
        ]
        # It hears nothing but a ping every 3 s, and nginx must not take that for a dead process.
        await eventually(lambda: waiting_child.close_code or time.monotonic() - waiting_child.heard_at_s[0] > 15)
        assert waiting_child.close_code is None
        assert all(cookie.secure for cookie in ada.http.cookies.jar)
        assert f"{nginx.url}/m/{(waiting := ada.open_table())}/" in ada.get(f"/m/{waiting}/").text
        assert "no issues" in servers[0].run("check", "--deploy", "--fail-level", "WARNING").stdout
        assert ada.http.cookies["sessionid"] not in servers[0].log + servers[1].log


@pytest.mark.parametrize("host", ["$host", "127.0.0.1:{port}"])
async def test_a_proxy_that_says_little_works_and_so_does_the_printed_address(tmp_path, host):
    nginx = Nginx(tmp_path)
    server = Server(tmp_path, SNAP_PUBLIC_URL=nginx.url)
    changes = {"Host $http_host": f"Host {host.format(port=server.port)}", "X-Forwarded-Proto": "X-Unused"}
    with server, nginx.in_front_of(server, server, **changes):
        ada = Person(nginx.url, "Ada", nginx.tls)
        ada.http.headers["Origin"] = nginx.url
        async with ada.socket(code := ada.open_table()) as socket:
            await socket.expect("room")
        assert Person(server.url).get("/").status_code == 200
        # As a browser would, which counts loopback as secure.
        headers = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32, "Origin": server.url}
        assert Person(server.url).http.post(f"/m/{code}/join/", headers=headers).status_code == 302


def test_a_reset_link_reaches_none_of_nginxs_logs(tmp_path):
    nginx, nobody = Nginx(tmp_path), SimpleNamespace(port=free_port())
    with nginx.in_front_of(nobody, nobody):
        link = "/accounts/reset/MQ/a-secret/"
        assert httpx.get(f"http://127.0.0.1:{nginx.plain_port}{link}").status_code == 301
        assert Person(nginx.url, tls=nginx.tls).get(link).status_code == 502
    assert [log.name for log in tmp_path.glob("*.log") if "a-secret" in log.read_text()] == []
