"""What an event costs, how soon it is on every screen, and what a socket weighs, beside bare Daphne.

    python -m benchmarks.load [--matches 25 100 250] [--game one_pile] [--processes 2 [--nginx]] [--seconds 40]

With two processes, they run on PostgreSQL and Redis, and every table has players on both, unless they are behind the
nginx example. Snap plays alone first. A match cannot wait for its turn, so the baseline then runs beside it, and both
are charged for the same seconds of the machine's mood.
"""

import argparse
import asyncio
import gc
import json
import resource
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import psutil
from websockets.asyncio.client import connect

from benchmarks.crowd import SEATS, TABLES, Tally
from snapsite.serving import tuning
from tests.support.clients import TLS
from tests.support.nginx import Nginx
from tests.support.programs import Postgres, Redis, accepts, free_port
from tests.support.servers import ROOT, started_together
from tests.support.waiting import eventually

WARM_UP_S = 8
SPELLS, SPELL_S = 5, 4


def cpu_s(programs: Sequence[Any]) -> float:
    """Of these processes, their threads and their children."""
    parents = [psutil.Process(program.pid) for program in programs]
    return sum(sum(each.cpu_times()[:2]) for parent in parents for each in (parent, *parent.children()))


def memory_kb(programs: Sequence[Any]) -> float:
    return sum(psutil.Process(program.pid).memory_info().rss for program in programs) / 1000


async def play(
    servers: Sequence[Any], services: Sequence[Any], nginx: Any, game: str, matches: int, seconds: float
) -> dict[str, float]:
    processes, urls = [server.process for server in servers], [nginx.url] if nginx else [each.url for each in servers]
    tables = [TABLES[game](urls[number % len(urls)], number, nginx.tls if nginx else TLS) for number in range(matches)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda table: table.sit_down(), tables))
    memory_before_kb = memory_kb(processes)
    for table in tables:
        await table.connect(urls)
        await asyncio.to_thread(table.people[0].do, table.code, "start")
    # Or this process's own collector would show up as the server's delay.
    gc.freeze()
    await asyncio.sleep(WARM_UP_S)

    tally = Tally()
    for table in tables:
        table.tally = tally
    cpu_before_s, services_before_s = cpu_s(processes), cpu_s(services)
    await asyncio.sleep(seconds)
    percentiles = quantiles(tally.flip_to_screens_ms, n=100)
    figures = {
        "events a second": tally.events / seconds,
        "frame bytes": tally.frame_bytes / tally.events,
        "CPU µs an event": (cpu_s(processes) - cpu_before_s) * 1e6 / tally.events,
        "PostgreSQL and Redis µs an event": (cpu_s(services) - services_before_s) * 1e6 / tally.events,
        "flip to last screen, median ms": percentiles[49],
        "flip to last screen, p99 ms": percentiles[98],
        "races": tally.races,
        "fair races, %": 100 * tally.fair_races / max(1, tally.races),
        "memory before, MB": memory_before_kb / 1000,
        "memory a socket, kB": (memory_kb(processes) - memory_before_kb) / (matches * SEATS),
    }
    tally.explain()
    figures |= await beside_baseline(processes, tally, matches, figures)
    for table in tables:
        await table.disconnect()
    await eventually(lambda: servers[0].shell(STOP_ALL) == "0", "the matches to end", timeout=120)
    await asyncio.sleep(tuning.COLLECT_EVERY_S / 2)
    return figures | {"memory after, MB": memory_kb(processes) / 1000}


STOP_ALL = """
from games.services.matches.interruptions import stop
print(len([stop(match) for match in Match.objects.exclude(status="ended")]))
"""


async def beside_baseline(
    processes: Sequence[Any], tally: Tally, matches: int, alone: dict[str, float]
) -> dict[str, float]:
    async with baseline(matches, alone["events a second"], alone["frame bytes"]) as (daphne, bare_tally):
        readings = []
        for wait_s in (0, *[SPELL_S] * SPELLS):
            await asyncio.sleep(wait_s)
            readings.append((cpu_s(processes), tally.events, cpu_s([daphne]), bare_tally.events))
    spells = [[after - before for before, after in zip(*pair, strict=True)] for pair in pairwise(readings)]
    ratios = [(snap_s / events) / (bare_s / bare_events) for snap_s, events, bare_s, bare_events in spells]
    return {
        "bare Daphne µs an event": median(bare_s * 1e6 / bare_events for _, _, bare_s, bare_events in spells),
        "times bare Daphne, median": median(ratios),
        "times bare Daphne, least": min(ratios),
        "times bare Daphne, most": max(ratios),
    }


@asynccontextmanager
async def baseline(matches: int, events_a_second: float, frame_bytes: float) -> AsyncIterator[tuple[Any, Tally]]:
    port, tally = free_port(), Tally()
    command = [sys.executable, "-m", "daphne", "-v", "0", "--port", str(port), "benchmarks.bare_daphne:application"]
    daphne = await asyncio.create_subprocess_exec(*command, cwd=ROOT, env={"FRAME_BYTES": str(round(frame_bytes))})

    async def answer_pings(socket: Any) -> None:
        async for text in socket:
            if (message := json.loads(text))["type"] == "ping":
                await socket.send(json.dumps({"type": "pong", "n": message["n"]}))

    async def speak(socket: Any, random: Random) -> None:
        while True:
            await asyncio.sleep(random.uniform(0.5, 1.5) * matches / events_a_second)
            await socket.send(json.dumps({"type": "flip", "after": 123}))
            tally.events += 1

    tasks = []
    try:
        await eventually(lambda: accepts(port), "Daphne")
        for number in range(matches):
            url = f"ws://127.0.0.1:{port}/{number}"
            sockets = [await connect(url, compression=None, ping_interval=None, proxy=None) for _ in range(SEATS)]
            tasks += [
                asyncio.create_task(work) for work in (*map(answer_pings, sockets), speak(sockets[0], Random(number)))
            ]
            await asyncio.sleep(2 / matches)
        await asyncio.sleep(2)
        yield daphne, tally
    finally:
        for task in tasks:
            task.cancel()
        daphne.kill()
        await daphne.wait()


def measure(
    processes: int, behind_nginx: bool, game: str, matches: int, seconds: float, rounds: int
) -> dict[str, float]:
    with ExitStack() as stack:
        services, variables = [], {}
        if processes > 1:
            postgres, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            services = [postgres.process, redis.process]
            variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        if nginx := behind_nginx and Nginx(Path(folder)):
            variables |= {"SNAP_PUBLIC_URL": nginx.url, "SNAP_TRUSTED_PROXIES": "127.0.0.1"}
        servers = stack.enter_context(started_together(folder, processes, SNAP_CAPACITY="1000", **variables))
        if nginx:
            stack.enter_context(nginx.in_front_of(*servers))
        figures = asyncio.run(play(servers, services, nginx, game, matches, seconds))
        for number in range(2, rounds + 1):
            again = asyncio.run(play(servers, services, nginx, game, matches, seconds))
            figures[f"memory after round {number}, MB"] = again["memory after, MB"]
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, nargs="+", default=[25, 100, 250])
    parser.add_argument("--game", choices=TABLES, default="piles")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--nginx", action="store_true", help="with --processes 2")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument(
        "--rounds", type=int, default=1, help="play again in the same processes, to see memory level off"
    )
    given = parser.parse_args()
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 65536), hard_limit))
    for matches in given.matches:
        print(f"{matches} matches of {given.game} on {given.processes} process(es), {time.strftime('%X')}", flush=True)
        for name, value in measure(
            given.processes, given.nginx, given.game, matches, given.seconds, given.rounds
        ).items():
            print(f"  {name:36} {value:9.2f}", flush=True)


if __name__ == "__main__":
    main()
