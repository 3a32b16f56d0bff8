"""How long players wait when a process is killed, and how much other people's doings delay a table.

python -m benchmarks.disturbances
"""

import asyncio
import multiprocessing
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import quantiles

import httpx
import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.crowd import PilesTable, Tally
from games.engine import log
from games.engine.bots import Level
from games.engine.simulation import bot_entrants, simulate
from games.variants.piles.options import PilesOptions
from tests.support.clients import Person
from tests.support.games import games_in_play
from tests.support.programs import Postgres, Redis
from tests.support.servers import Server, started_together
from tests.support.waiting import eventually
from tests.support.wires import Wire

TAKEOVERS = 5
TABLES = 20
SECONDS_EACH = 15
PASSWORD = "a long enough password"


async def silence_s(servers: list[Server], ending: signal.Signals) -> float:
    """From the signal to the next frame of a match that the process hosted."""
    async with games_in_play(*servers, count=1, pace_ms=500) as [game]:
        host = next(server for server in servers if f"match {game.code[:8]}: hosted" in server.log)
        host.process.send_signal(ending)
        since = time.monotonic()
        await eventually(lambda: game.saw("resumed"))
        silence = time.monotonic() - since
    host.process.wait()
    host.start()
    return silence


def measure_takeovers() -> None:
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with started_together(folder, **variables) as servers:
            for ending in (signal.SIGKILL, signal.SIGTERM):
                waits = [asyncio.run(silence_s(servers, ending)) for _ in range(TAKEOVERS)]
                print(f"silence after {ending.name}: {min(waits):.1f} to {max(waits):.1f} s")


async def silence_after_cut_s(server: Server, wire: Wire) -> float:
    async with games_in_play(server, count=1, pace_ms=500) as [game]:
        wire.cut()
        since = time.monotonic()
        await eventually(lambda: game.saw("resumed"))
        return time.monotonic() - since


def measure_dead_connections() -> None:
    with (
        Postgres() as postgres,
        Redis() as redis,
        Wire(postgres.port) as to_postgres,
        Wire(redis.port) as to_redis,
        tempfile.TemporaryDirectory() as folder,
    ):
        urls = {"DATABASE_URL": to_postgres.url_for(postgres.new_database()), "REDIS_URL": to_redis.url_for(redis.url)}
        with Server(folder, **urls) as server:
            for name, wire in (("PostgreSQL", to_postgres), ("Redis", to_redis)):
                waits = [asyncio.run(silence_after_cut_s(server, wire)) for _ in range(TAKEOVERS)]
                print(f"silence after {name}'s connections die: {min(waits):.1f} to {max(waits):.1f} s")


def stay_quiet(url: str, code: str) -> None:
    time.sleep(1)


def load_a_long_replay(url: str, code: str) -> None:
    Person(url).get(f"/m/{code}/replay/").raise_for_status()


def sign_in(url: str, code: str) -> None:
    assert Person(url).post("/accounts/login/", username="ada", password=PASSWORD).status_code == 302


def flood_a_socket(url: str, code: str) -> None:
    async def flood() -> None:
        socket = await Person(url).connect(code)
        with suppress(ConnectionClosed):
            for _ in range(100_000):
                await socket.send('{"type":"pong","n":1}')

    asyncio.run(flood())


def send_a_huge_body(url: str, code: str) -> None:
    with suppress(httpx.TransportError):
        Person(url).http.post("/m/new/", content=(bytes(2**20) for _ in range(200)))


def send_a_body_of_short_lines(url: str, code: str) -> None:
    body = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n' + b"x\r\n" * 6_500_000 + b"--b--\r\n"
    Person(url).http.post("/nowhere/", content=body, headers={"Content-Type": "multipart/form-data; boundary=b"})


def keep_on(nuisance: Callable[[str, str], None], url: str, code: str) -> None:
    stop_at = time.monotonic() + SECONDS_EACH
    while time.monotonic() < stop_at:
        nuisance(url, code)


def import_a_long_match(server: Server) -> str:
    players, dreamer = bot_entrants(12), Level(900, miss=0.995, blunder=0)
    file = server.folder / "long.json"
    file.write_bytes(
        log.dump(log.Log(PilesOptions(), players, simulate(PilesOptions(), players, [dreamer], Random(1))))
    )
    return str(server.run("import_match", file).stdout.split()[-1])


async def measure_nuisances(server: Server) -> None:
    code = import_a_long_match(server)
    print(f"the long replay has {len(Person(server.url).get(f'/m/{code}/log.json').json()['events'])} events")
    Person(server.url).post("/accounts/signup/", username="ada", password1=PASSWORD, password2=PASSWORD)
    tables = [PilesTable(server.url, number) for number in range(TABLES)]
    for table in tables:
        await asyncio.to_thread(table.sit_down)
        await table.connect([server.url])
        await asyncio.to_thread(table.people[0].do, table.code, "start")
    for nuisance in (
        stay_quiet,
        load_a_long_replay,
        sign_in,
        flood_a_socket,
        send_a_huge_body,
        send_a_body_of_short_lines,
    ):
        tally = Tally()
        for table in tables:
            table.tally = tally
        # A process of its own, or it would hold up the players who do the measuring.
        other = multiprocessing.get_context("spawn").Process(target=keep_on, args=(nuisance, server.url, code))
        other.start()
        await asyncio.to_thread(other.join)
        assert other.exitcode == 0
        print(
            f"{nuisance.__name__.replace('_', ' '):26} flip to last screen p99"
            f" {quantiles(tally.flip_to_screens_ms, n=100, method='inclusive')[98]:4.0f} ms,"
            f" {tally.fair_races} of {tally.races} races fair,"
            f" server at {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB"
        )
    for table in tables:
        await table.disconnect()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        asyncio.run(measure_nuisances(server))
    measure_takeovers()
    measure_dead_connections()


if __name__ == "__main__":
    main()
