"""Whether the quickest eye wins, over real sockets, between clients that delay their own messages.

    python -m benchmarks.fairness [--seconds 60]

First on a calm server, and there through relays that hiccup. Then a program is stopped again and again, each time
100 ms after a pair shows at some table.
"""

import argparse
import asyncio
import itertools
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psutil

from tests.support.clients import Person, word_for
from tests.support.programs import Postgres, Redis
from tests.support.servers import Server, started_together
from tests.support.uneven import LINKS, relay

MATCHES = 8
SETTLING = ("won", "tied", "scored")
STALLS_S = [0.05, 0.8, 0.2, 1.2, 2.0]


class Trial(NamedTuple):
    question: str
    # How the two players behave, and the outcome that fairness demands.
    first: dict[str, int]
    second: dict[str, int]
    fair: str
    # The kind of link that the second player is on.
    link: str = "steady"
    preset: str = "classic"


FURTHER = Trial(
    "300 ms further away and 40 ms sooner wins", {"reacts_ms": 400}, {"reacts_ms": 360, "delay_ms": 300}, "second"
)
CALM = [
    FURTHER,
    Trial("an honest 400 beats 600 claimed as 101", {"reacts_ms": 400}, {"reacts_ms": 600, "claims_ms": 101}, "first"),
    Trial("10 ms apart tie, 150 ms apart in distance", {"reacts_ms": 410}, {"reacts_ms": 400, "delay_ms": 150}, "tie"),
]
UNEVEN = [
    Trial(f"80 ms sooner wins {preset}: {link}", {"reacts_ms": 480}, {"reacts_ms": 400}, "second", link, preset)
    for link in list(LINKS)[1:]
    for preset in ("classic", "one_pile")
]
STALLED = [
    FURTHER,
    Trial("250 ms beats 450 from 150 ms away", {"reacts_ms": 250}, {"reacts_ms": 450, "delay_ms": 150}, "first"),
]


class Races:
    """Every pair that shows is a race. One that is covered, or not won by the quicker player, is unfair."""

    def __init__(self) -> None:
        self.sockets: list[tuple[Trial, Any]] = []
        self.stalls: list[tuple[float, float]] = []

    async def play(self, urls: Sequence[str], trial: Trial) -> None:
        """Match after match, until cancelled."""
        ada, bo = Person(urls[0]), Person(urls[0])
        rules = {"preset": trial.preset, "ranks": 6, "pace_ms": 500, "flip_timeout_ms": 0}
        direct = trial.link == "steady"
        async with nullcontext(urls[-1]) if direct else relay(urlsplit(urls[-1]).port, LINKS[trial.link]) as url:
            while True:
                code = await asyncio.to_thread(ada.open_table, seats=2, **rules)
                await asyncio.to_thread(bo.join, code)
                async with ada.socket(code, **trial.first) as socket, bo.socket(code, at=url, **trial.second):
                    self.sockets.append((trial, socket))
                    await asyncio.to_thread(ada.do, code, "start")
                    await socket.event("ended", within_s=None)

    async def keep_stalling(self, programs: Sequence[Any]) -> None:
        for program, seconds in zip(itertools.cycle(programs), itertools.cycle(STALLS_S)):
            seen = self._pairs_shown()
            while self._pairs_shown() == seen:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await asyncio.sleep(0.1)
            began_s, family = time.monotonic(), [parent := psutil.Process(program.process.pid), *parent.children()]
            try:
                _each(family, psutil.Process.suspend)
                await asyncio.sleep(seconds)
            finally:
                _each(family, psutil.Process.resume)
            self.stalls.append((began_s, time.monotonic()))
            await asyncio.sleep(0.7)

    def outcomes(self, trial: Trial) -> Iterator[str]:
        """With stalls, only of the races that one fell in."""
        for socket in (socket for its_trial, socket in self.sockets if its_trial is trial):
            turns = [each for each in _frames(socket) if each[1]["event"]["type"] in ("flipped", *SETTLING)]
            for (shown_s, frame), (decided_s, following) in itertools.pairwise(turns):
                stalled = any(began_s < decided_s and shown_s < ended_s for began_s, ended_s in self.stalls)
                is_race = following["event"]["type"] == "scored" or _shows_pair(frame)
                if is_race and (stalled or not self.stalls):
                    yield _outcome(following["event"])

    def _pairs_shown(self) -> int:
        return sum(_shows_pair(frame) for _, socket in self.sockets for _, frame in _frames(socket))


def _frames(socket: Any) -> list[tuple[float, dict[str, Any]]]:
    return [each for each in zip(socket.heard_at_s, socket.messages, strict=True) if each[1]["type"] == "frame"]


def _shows_pair(frame: dict[str, Any]) -> bool:
    return frame["event"]["type"] == "flipped" and "seats" in frame["table"] and bool(word_for(frame["table"]))


def _outcome(event: dict[str, Any]) -> str:
    if event["type"] == "flipped":
        return "covered"
    seats = [event["seat"]] if event["type"] == "won" else event.get("seats") or event["quickest"]
    return "tie" if len(seats) != 1 else "second" if seats[0] else "first"


def _each(processes: Sequence[psutil.Process], action: Any) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)


async def measure(
    title: str, servers: Sequence[Any], trials: Sequence[Trial], seconds: float, stalled: Sequence[Any] = ()
) -> None:
    races, urls = Races(), [server.url for server in servers]
    work = [races.play(urls[:: (-1) ** number], trial) for trial in trials for number in range(MATCHES)]
    tasks = [asyncio.create_task(each) for each in (*work, *([races.keep_stalling(stalled)] if stalled else []))]
    broken, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for task in broken:
        task.result()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    print(f"{title}, {len(races.stalls)} stalls")
    for trial in trials:
        outcomes = Counter(races.outcomes(trial))
        total, fair = outcomes.total(), outcomes.pop(trial.fair, 0)
        print(f"  {trial.question:60} {fair} of {total} races ({fair / total:.1%}) {dict(outcomes) or ''}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        asyncio.run(measure("One calm process", [server], CALM, seconds))
        asyncio.run(measure("One calm process, uneven links", [server], UNEVEN, seconds))
        asyncio.run(measure("One process, stalled", [server], STALLED, seconds, [server]))
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = stack.enter_context(started_together(stack.enter_context(tempfile.TemporaryDirectory()), **variables))
        for name, stalled in [("each in turn", servers), ("Redis", [redis]), ("PostgreSQL", [postgres])]:
            asyncio.run(measure(f"Two processes, {name} stalled", servers, STALLED, seconds, stalled))


if __name__ == "__main__":
    main()
