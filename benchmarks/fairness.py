"""Whether the quickest eye wins, over real sockets, between clients that delay their own messages.

python -m benchmarks.fairness [--seconds 60]
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from typing import Any

from tests.support.clients import Person
from tests.support.servers import Server

TABLES = 8
# For each question: how the two players behave, and the outcome that fairness demands.
TRIALS: dict[str, tuple[dict[str, int], dict[str, int], str]] = {
    "300 ms further away and 40 ms sooner wins": ({"reacts_ms": 400}, {"reacts_ms": 360, "delay_ms": 300}, "second"),
    "an honest 400 beats 600 claimed as 101": ({"reacts_ms": 400}, {"reacts_ms": 600, "claims_ms": 101}, "first"),
    "10 ms apart tie, 150 ms apart in distance": ({"reacts_ms": 410}, {"reacts_ms": 400, "delay_ms": 150}, "tie"),
}


async def play(url: str, first: dict[str, int], second: dict[str, int], outcomes: Counter[str]) -> None:
    """Match after match, until cancelled."""
    people = [Person(url), Person(url)]
    while True:
        code = await asyncio.to_thread(people[0].open_table, seats=2, ranks=6, pace_ms=600, flip_timeout_ms=0)
        await asyncio.to_thread(people[1].join, code)
        async with people[0].socket(code, **first) as socket, people[1].socket(code, **second):
            await asyncio.to_thread(people[0].do, code, "start")
            try:
                await socket.event("ended", within_s=None)
            finally:
                outcomes.update(_outcome(event) for event in socket.events if event["type"] in ("won", "tied"))


def _outcome(event: dict[str, Any]) -> str:
    return "tie" if event["type"] == "tied" else ("first", "second")[event["seat"]]


async def measure(url: str, seconds: float) -> None:
    outcomes: dict[str, Counter[str]] = {question: Counter() for question in TRIALS}
    tables = [
        asyncio.create_task(play(url, first, second, outcomes[question]))
        for question, (first, second, _) in TRIALS.items()
        for _ in range(TABLES)
    ]
    broken, _ = await asyncio.wait(tables, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for table in broken:
        table.result()
    for table in tables:
        table.cancel()
    await asyncio.wait(tables)
    for question, (_, _, fair) in TRIALS.items():
        races = outcomes[question]
        print(f"{question:44} {races[fair]} of {races.total()} races ({races[fair] / races.total():.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        asyncio.run(measure(server.url, seconds))


if __name__ == "__main__":
    main()
