import shutil
import socket
import subprocess
import sys

import pytest

from snapsite import __version__
from tests.support import migrated
from tests.support.clients import SHORT, Person
from tests.support.games import games_in_play
from tests.support.programs import PgBouncer, free_port
from tests.support.servers import ROOT, Server, started_together
from tests.support.waiting import eventually


def complaint(server):
    done = server.run("serve", "--port", server.port, check=False)
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    return line


def test_the_start_says_where_it_is_what_it_uses_and_how_to_make_an_administrator(server):
    for words in (f"{server.url}/", "SQLite", "in-process", f"{server.url}/first-run/"):
        assert words in server.log
    assert (server.folder / "secret-key").stat().st_mode & 0o077 == 0


def test_a_taken_port_gets_one_clear_line(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"port {server.port}: Address already in use" in complaint(server)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "oracle, please"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1:{port}/snap"),
        ("DATABASE_URL", "sqlite:///{folder}/missing/snap.sqlite3"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("SNAP_PUBLIC_URL", "https://example.org/snap"),
        ("SNAP_TRUSTED_PROXIES", "nginx"),
    ],
)
def test_a_bad_variable_gets_one_line_that_names_it_and_keeps_its_password(tmp_path, name, value):
    line = complaint(Server(tmp_path, **{name: value.format(port=free_port(), folder=tmp_path)}))
    assert name in line
    assert "hunter2" not in line


def test_two_processes_can_start_at_once_on_an_empty_sqlite_file(tmp_path, redis):
    with started_together(tmp_path, migrates=True, REDIS_URL=redis.url) as servers:
        assert [server.health() for server in servers] == [200, 200]
        assert "REDIS_URL" in complaint(Server(tmp_path))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_second_process_without_redis_is_refused_but_a_restart_after_a_crash_is_not(tmp_path, postgres, database):
    file = shutil.copy(migrated.sqlite_file(), tmp_path)
    url = postgres.migrated_database() if database == "postgres" else f"sqlite:///{file}"
    with Server(tmp_path / "first", DATABASE_URL=url) as first:
        assert "REDIS_URL" in complaint(Server(tmp_path / "second", DATABASE_URL=url))
        first.kill()
        first.start()
        assert first.health() == 200


async def test_past_its_capacity_the_site_is_politely_full_and_its_metrics_are_not_public(tmp_path):
    port = free_port()
    with Server(tmp_path, arguments=["--metrics-port", str(port)], SNAP_CAPACITY="1") as server:
        async with games_in_play(server, count=1):
            refused = Person(server.url).post("/m/new/")
            metrics = Person(f"http://127.0.0.1:{port}").get("/metrics").text
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "60")
        assert "Every table is in use" in refused.text
        for line in ("snap_matches 1.0", "snap_sockets 2.0", "snap_takeovers_total 0.0", "snap_commit_seconds_count"):
            assert line in metrics
        assert Person(server.url).get("/metrics").status_code == 404


async def play_against_a_bot(server):
    ada = Person(server.url)
    code = ada.open_table(seats=2, bots=1, **SHORT)
    async with ada.socket(code, reacts_ms=110) as table:
        ada.do(code, "start")
        await table.event("ended")
    assert ada.get(f"/m/{code}/replay/").status_code == 200
    assert ada.get("/static/bundles/matches/page.js").headers["Content-Encoding"] == "gzip"


async def test_plain_daphne_plays_a_match_too(tmp_path):
    server = Server(tmp_path)
    server.command = [sys.executable, "-m", "daphne", "--port", str(server.port), "snapsite.asgi:application"]
    with server:
        await play_against_a_bot(server)


@pytest.fixture
def installed_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel]
    subprocess.run(install, check=True, capture_output=True)
    return tmp_path / "site"


async def test_the_wheel_plays_a_match_from_any_folder(installed_wheel, tmp_path):
    server = Server(
        tmp_path / "elsewhere",
        snapsite=[installed_wheel / "bin/snapsite"],
        collects=True,
        migrates=True,
        PYTHONPATH=str(installed_wheel),
    )
    where = server.shell("import games; from django.conf import settings; print(games.__file__, settings.ASSETS_DIR)")
    assert str(ROOT) not in where
    with server:
        await play_against_a_bot(server)
        assert "Speel" in Person(server.url).get("/", headers={"Accept-Language": "nl"}).text


async def test_the_lowest_versions_that_we_allow_play_a_match(tmp_path, postgres, redis):
    python = ROOT / ".venv/lowest/bin/python"
    if not python.exists():
        pytest.skip("scripts/setup-lowest has not been run")
    variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "SNAP_RATE_LIMITS": "on"}
    with Server(tmp_path, snapsite=[python, ROOT / "manage.py"], collects=True, **variables) as server:
        await play_against_a_bot(server)
    assert (server.process.returncode, "Traceback" in server.log, "WARNING" in server.log) == (0, False, False), (
        server.log
    )


async def test_two_processes_start_and_play_through_pgbouncer(tmp_path, postgres, redis):
    with PgBouncer(postgres) as pooler:
        url = pooler.new_database()
        with started_together(tmp_path, DATABASE_URL=url, REDIS_URL=redis.url) as servers:
            async with games_in_play(*servers, count=1) as [game]:
                await eventually(lambda: game.seq > 5)
        # No lock of theirs stays behind in the pool.
        with Server(tmp_path, DATABASE_URL=url) as alone:
            assert "Traceback" not in alone.log + servers[0].log + servers[1].log


def test_the_version_is_snaps_own(server):
    assert server.run("--version").stdout == f"{__version__}\n"


def test_an_administrator_is_not_made_in_a_database_that_the_site_does_not_use(server, tmp_path):
    arguments = "createsuperuser", "--noinput", "--username", "grace", "--email", ""
    [line] = Server(tmp_path).run(*arguments, check=False).stderr.splitlines()
    assert "SNAP_DATA_DIR and DATABASE_URL" in line
    assert str(server.folder) in server.run(*arguments).stdout


def test_every_address_includes_the_ipv4_ones():
    program = """
import django; django.setup()
import socket
from snapsite.serving.startup import _listen
with _listen("::", 0) as listener:
    socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
