"""Plays all three games, a class and a club on two processes through every kind of fault, and audits them all.

    python -m benchmarks.soak [--matches 210] [--seed 1]

The seed fixes the faults and their order. The cards are shuffled as in any live match.
"""

import argparse
import asyncio
import itertools
import signal
import tempfile
import time
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

import httpx
import psycopg
from redis import Redis as RedisClient

from benchmarks.disturbances import PASSWORD, flood_a_socket, send_a_huge_body
from benchmarks.pupils import Pupil, Teacher
from benchmarks.regulars import ONE_PILE, Family, insist, play
from tests.support.clients import Person
from tests.support.programs import Postgres, Redis
from tests.support.servers import started_together
from tests.support.waiting import eventually

AT_ONCE = 50
ACCOUNTS = 12
CLASS_SIZE, MOST_ROUNDS = 28, 10
# The first two are rated.
RULES = [{"preset": "classic", "pace_ms": 500}, {"preset": "grab", "pace_ms": 500}, ONE_PILE]


class Faults:
    """Each public method is one fault, and returns when it is over."""

    def __init__(self, servers: list[Any], postgres: Any, redis: Any, random: Random) -> None:
        self._servers, self._postgres, self._redis, self._random = servers, postgres, redis, random

    def kill(self) -> None:
        server = self._random.choice(self._servers)
        server.kill()
        server.start()

    def drain(self) -> None:
        self._restart(self._random.choice(self._servers))

    def freeze(self) -> None:
        process = self._random.choice(self._servers).process
        process.send_signal(signal.SIGSTOP)
        time.sleep(self._random.uniform(3, 7))
        process.send_signal(signal.SIGCONT)

    def restart_redis(self) -> None:
        self._restart(self._redis)

    def flush_redis(self) -> None:
        with RedisClient.from_url(self._redis.url) as client:
            client.flushall()

    def restart_postgres(self) -> None:
        self._restart(self._postgres)

    def refuse_writes(self) -> None:
        with psycopg.connect(self._servers[0].environment["DATABASE_URL"], autocommit=True) as database:
            database.execute("ALTER TABLE games_event ADD CONSTRAINT disk_is_full CHECK (false) NOT VALID")
            time.sleep(self._random.uniform(1, 4))
            database.execute("ALTER TABLE games_event DROP CONSTRAINT disk_is_full")

    def be_rude(self) -> None:
        url = self._random.choice(self._servers).url
        send_a_huge_body(url, "")
        flood_a_socket(url, Person(url).open_table())

    def _restart(self, program: Any) -> None:
        program.stop()
        time.sleep(self._random.uniform(0, 3))
        program.start()


async def strike(faults: Faults, random: Random, struck: Counter[str], done: asyncio.Event) -> None:
    names = [name for name in vars(Faults) if not name.startswith("_")]
    while True:
        for name in random.sample(names, len(names)):
            await asyncio.sleep(random.uniform(6, 14))
            if done.is_set():
                return
            await asyncio.to_thread(getattr(faults, name))
            struck[name] += 1
            print(time.strftime("%X"), name, flush=True)


async def teach(teacher: Teacher, urls: list[str], done: asyncio.Event) -> None:
    """One round after another, for as long as the others play."""
    for number in range(1, MOST_ROUNDS + 1):
        await insist(teacher.person, urls, f"{teacher.path}start/", round=number)
        status = "playing"
        while status == "playing":
            await asyncio.sleep(2)
            with suppress(httpx.HTTPError):
                status = (await teacher.state())["status"]
        if done.is_set():
            return


async def soak(servers: list[Any], faults: Faults, matches: int, random: Random) -> None:
    urls, places, done = [server.url for server in servers], asyncio.Semaphore(AT_ONCE), asyncio.Event()
    people = [Person(urls[0]) for _ in range(ACCOUNTS)]
    for number, person in enumerate(people):
        assert await insist(
            person, urls, "/accounts/signup/", username=f"p{number}", password1=PASSWORD, password2=PASSWORD
        )

    teacher = Teacher.open_class(urls[0], deck="bonds10", pairs=6, pace_ms=1500, rounds=MOST_ROUNDS)
    pupils = [Pupil(urls[seed % 2], teacher.code, seed) for seed in range(CLASS_SIZE)]
    for pupil in pupils:
        await pupil.join()
    attending = [asyncio.create_task(pupil.attend()) for pupil in pupils]
    teaching = asyncio.create_task(teach(teacher, urls, done))
    family = Family(people[0])
    sunday = asyncio.create_task(family.play_until(done, urls))

    async def when_there_is_room(number: int, pair: list[Any]) -> Any:
        async with places:
            return await play(pair, urls, RULES[number % len(RULES)])

    pairs, struck = [random.sample(people, 2) for _ in range(matches)], Counter[str]()
    striking = asyncio.create_task(strike(faults, random, struck, done))
    playing = asyncio.gather(*itertools.starmap(when_there_is_room, enumerate(pairs)))
    either: list[asyncio.Future[Any]] = [playing, striking]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    done.set()
    await striking
    games = await playing
    await asyncio.wait_for(asyncio.gather(teaching, sunday), 400)
    assert not any(task.done() for task in attending)
    unfinished = "print(Match.objects.filter(status__in=['playing', 'paused']).count())"
    await eventually(lambda: servers[0].shell(unfinished) == "0", "the matches to end", timeout=200)
    events = [event for game in games for event in game.audit(urls[0])]
    rated = int(servers[0].shell("print(sum(rating.matches for rating in Rating.objects.all()))"))
    expected = len(games) - len(games[2::3])
    assert rated == 2 * expected, f"{rated} results were counted for {expected} rated matches of two"
    print("faults:", ", ".join(f"{name} {count}" for name, count in sorted(struck.items())))
    print(f"{matches} logs verify, hold all that was seen, and {expected} were rated, once: {len(events)} events,")
    print(f"with {sum(event['type'] == 'resumed' for event in events)} resumptions")
    endings = Counter(log["events"][-1]["reason"] for log in teacher.audit(servers[0])[1])
    print(f"The class's report equals the logs of its tables, which verify. They ended so: {dict(endings)}")
    family.audit()
    print(f"The club's wins and progress equal the logs of its {len(family.games)} matches")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=210)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with started_together(folder, **variables) as servers:
            faults = Faults(servers, postgres, redis, Random(given.seed))
            asyncio.run(soak(servers, faults, given.matches, Random(given.seed)))
        broken = [line for server in servers for line in server.log.splitlines() if "its host broke" in line]
        assert not broken, broken


if __name__ == "__main__":
    main()
