"""The page of a club of 30 after 40 weeks and after ten times as many, and what open pages cost, on SQLite.

python -m benchmarks.clubs
A week is a lesson of three rounds at eight tables, a run by each child, and five matches of six at the club's table.
Exits 1 if the page takes 200 ms, or more queries for the longer history. benchmarks/progress.py has the progress pages.
"""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from datetime import timedelta
from random import Random
from statistics import median
from typing import TYPE_CHECKING

import django
import psutil

from tests.support.clients import Person
from tests.support.servers import Server

if TYPE_CHECKING:
    from games.models import ClubMember

TARGET_MS, REPEATS = 200, 9
CHILDREN, WEEKS = 30, 40
OPEN_CLUBS, WATCHED_FOR_S = 5, 16


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        os.environ.update(DJANGO_SETTINGS_MODULE="snapsite.settings", SNAP_DATA_DIR=folder)
        django.setup()
        short, long = (measure(fill(weeks), weeks) for weeks in (WEEKS, 10 * WEEKS))
        asyncio.run(leave_open(server, [visitor for n in range(OPEN_CLUBS) for visitor in signed_in(server, n)]))
    return int(any(long[who][0] != short[who][0] or max(long[who][1], short[who][1]) >= TARGET_MS for who in long))


def fill(weeks: int) -> list["ClubMember"]:
    """Without events, which the page does not read. Returns the leader and a child."""
    from django.db import transaction
    from django.utils import timezone

    from games.models import Classroom, Match, Seat
    from games.variants import PRESETS
    from tests.support.clubs import children_of, club_led_by

    random, leader = Random(weeks), club_led_by(f"teacher{weeks}")
    children = children_of(leader, *(f"Child {number}" for number in range(CHILDREN)))
    lanes = [{"seat": seat, "press_ms": 400, "handicap_ms": 0} for seat in (0, 1)]
    with transaction.atomic():
        for week in range(weeks):
            at = timezone.now() - timedelta(weeks=weeks - week)
            lesson = Classroom(code=f"{weeks}W{week}", owner=leader.player, club=leader.club, rounds=3, status="ended")
            lesson.options = PRESETS["one_pile"]
            lesson.save()
            kinds: list[tuple[int, dict[str, object]]] = [(4, {"classroom": lesson, "round": 1})] * 24 + [
                (1, {})
            ] * CHILDREN
            kinds += [(6, {"is_club_table": True})] * 5
            matches = []
            for size, fields in kinds:
                finish = {"seq": 9, "winners": [0], "margin_ms": random.randrange(1, 900), "lanes": lanes}
                matches.append(Match(club=leader.club, status="ended", ended_at=at, size=size, **fields))
                matches[-1].options, matches[-1].photo_finish = PRESETS["one_pile"], finish if size > 1 else None
            Seat.objects.bulk_create(
                Seat(match=match, number=n, place=n + 1, player=child.player, name="Child", stored_result={"stars": 9})
                for match in Match.objects.bulk_create(matches)
                for n, child in enumerate(random.sample([leader, *children], match.size))
            )
    return [leader, children[0]]


def measure(readers: list["ClubMember"], weeks: int) -> dict[str, tuple[int, float]]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    found = {}
    for reader in readers:
        client, times_ms, counts = Client(SERVER_NAME="localhost"), [], []
        client.force_login(reader.player)
        for _ in range(REPEATS):
            with CaptureQueriesContext(connection) as queries:
                started = time.perf_counter()
                assert client.get(reader.club.get_absolute_url()).status_code == 200
                times_ms.append((time.perf_counter() - started) * 1000)
            # The site's settings are read once a second, by whichever page comes.
            counts.append(len(queries))
        found[reader.role] = min(counts), median(times_ms)
        print(f"{weeks:4} weeks, {reader.role:6}: {min(counts)} queries, {median(times_ms):.0f} ms")
    return found


def signed_in(server: Server, number: int) -> list[tuple[Person, str]]:
    from tests.support.clubs import children_of, club_led_by

    leader, visitors = club_led_by(f"leader{number}"), []
    for child in children_of(leader, *(f"Child {each}" for each in range(CHILDREN))):
        (device := Person(server.url)).make_up_token()
        assert device.post(child.card_path).status_code == 302
        visitors.append((device, leader.club.key))
    return visitors


async def leave_open(server: Server, visitors: list[tuple[Person, str]]) -> None:
    from tests.support.clients import Socket

    async def share_of_a_core() -> float:
        process = psutil.Process(server.process.pid)
        await asyncio.sleep(3)
        before_s = sum(process.cpu_times()[:2])
        await asyncio.sleep(WATCHED_FOR_S)
        return float(sum(process.cpu_times()[:2]) - before_s) / WATCHED_FOR_S

    idle = await share_of_a_core()
    async with AsyncExitStack() as pages:
        sockets = [await pages.enter_async_context(Socket(who.connect(key, kind="clubs"))) for who, key in visitors]
        busy = await share_of_a_core()
        assert all(len(socket.of_type("club")[-1]["here"]) == CHILDREN for socket in sockets)
    print(f"The server uses {idle:.1%} of a core with no page open, and {busy:.1%} with {len(visitors)}.")


if __name__ == "__main__":
    sys.exit(main())
