"""Classes on one process, with the rate limits on and everybody behind one address.

python -m benchmarks.classes [--classes 10] [--seconds 15]
"""

import argparse
import asyncio
import gc
import resource
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from math import nan
from statistics import quantiles

from benchmarks.load import cpu_s
from benchmarks.pupils import Pupil, Teacher
from tests.support.servers import Server
from tests.support.waiting import eventually

LARGEST, USUAL = 100, 30
IDLE_S = 6
POLL_EVERY_S = 2
# For a table that stood still until its players came.
SETTLE_S = 3
# A teacher does not press Start in the same second as nine others.
START_EVERY_S = 0.7


def say(name: str, value: float) -> None:
    print(f"  {name:58} {value:8.2f}", flush=True)


async def gather(url: str, teacher: Teacher, size: int) -> tuple[list[Pupil], list[asyncio.Task[None]]]:
    """All at the same instant. Returns when each has heard from the class's socket. Only the largest is timed."""
    pupils = [Pupil(url, teacher.code, seed) for seed in range(size)]

    async def come(pupil: Pupil) -> asyncio.Task[None]:
        await pupil.join(with_pages=size == LARGEST)
        return asyncio.create_task(pupil.attend())

    tasks = await asyncio.gather(*map(come, pupils))
    await eventually(lambda: all(pupil.is_waiting for pupil in pupils), timeout=120)
    return pupils, tasks


async def watch(teacher: Teacher, screen: str) -> None:
    while True:
        await teacher.state(screen)
        await asyncio.sleep(POLL_EVERY_S)


async def cpu_percent(server: Server, seconds: float) -> float:
    before_s = cpu_s([server.process])
    await asyncio.sleep(seconds)
    return 100 * (cpu_s([server.process]) - before_s) / seconds


def have_cards(pupils: Sequence[Pupil]) -> bool:
    return all(any(pupil.seen.values()) for pupil in pupils)


def delays_ms(pupils: Sequence[Pupil], since_s: float) -> list[float]:
    """From the host's decision to turn a card to its last screen.

    A match's clock stands still while a card is stored, and runs on as it leaves. So each card is timed from the first
    screen of the card before it, less the time between the two on that clock.
    """
    arrivals_s: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for pupil in pupils:
        for table, events in pupil.seen.items():
            for kind, at_ms, arrived_s in events.values():
                if kind == "flipped":
                    arrivals_s[table][at_ms].append(arrived_s)
    return [
        (max(screens) - min(screens_before)) * 1000 - (at_ms - before_ms)
        for cards in arrivals_s.values()
        for (before_ms, screens_before), (at_ms, screens) in pairwise(sorted(cards.items()))
        if min(screens) > since_s
    ]


async def largest_class(server: Server) -> None:
    teacher = Teacher.open_class(server.url)
    began_s, before_s = time.monotonic(), cpu_s([server.process])
    pupils, tasks = await gather(server.url, teacher, LARGEST)
    say(f"{LARGEST} players join, s", time.monotonic() - began_s)
    say("the server's CPU for that, s", cpu_s([server.process]) - before_s)
    await teacher.do("start")
    await eventually(lambda: have_cards(pupils), timeout=120)
    first = [min(events.items()) for pupil in pupils for events in pupil.seen.values()]
    dealt_s = [arrived_s for _, (kind, _, arrived_s) in first if kind == "dealt"]
    say("players who saw their deal", len(dealt_s))
    say("from the first screen's deal to the last, s", max(dealt_s, default=nan) - min(dealt_s, default=nan))
    for task in tasks:
        task.cancel()
    await teacher.do("end")


async def a_school(server: Server, classes: int, seconds: float) -> None:
    teachers = [Teacher.open_class(server.url, pairs=60) for _ in range(classes)]
    pupils, tasks = [], []
    for teacher in teachers:
        come, attending = await gather(server.url, teacher, USUAL)
        pupils += come
        tasks += attending
    say(f"CPU with {len(pupils)} waiting, % of a core", await cpu_percent(server, IDLE_S))
    for teacher in teachers:
        await teacher.do("start")
        for screen in ("", "screen/"):
            tasks.append(asyncio.create_task(watch(teacher, screen)))
            await asyncio.sleep(START_EVERY_S / 2)
    await eventually(lambda: have_cards(pupils), timeout=120)
    # Or this process's own collector would show up as the server's delay.
    gc.freeze()
    await asyncio.sleep(SETTLE_S)
    since_s = time.monotonic()
    say(f"CPU with {classes} classes playing, % of a core", await cpu_percent(server, seconds))
    delays = delays_ms(pupils, since_s)
    say("cards", len(delays))
    say("card to last screen, median ms", quantiles(delays, n=100)[49])
    say("card to last screen, p99 ms", quantiles(delays, n=100)[98])
    assert not any(task.done() for task in tasks), [task.exception() for task in tasks if task.done()]
    for task in tasks:
        task.cancel()


async def measure(server: Server, classes: int, seconds: float) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(LARGEST))
    say("CPU with nobody there, % of a core", await cpu_percent(server, IDLE_S / 2))
    await largest_class(server)
    await a_school(server, classes, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--classes", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=15)
    given = parser.parse_args()
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 65536), hard_limit))
    with tempfile.TemporaryDirectory() as folder, Server(folder, SNAP_RATE_LIMITS="on") as server:
        asyncio.run(measure(server, given.classes, given.seconds))
        assert "Traceback" not in server.log, server.log


if __name__ == "__main__":
    main()
