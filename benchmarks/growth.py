"""What a player's pages cost with many decks or a long history, beside the same pages with few. On SQLite, in process.

python -m benchmarks.growth
The two players take turns. Exits 1 if a page costs the second twice the CPU that it costs the first.
"""

import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from statistics import median
from typing import Any

from benchmarks.empty_site import empty_site

REPEATS = 15
RIVALS = 40


def main() -> int:
    with empty_site():
        ratios = [*compare("large decks", with_decks, 10, 100), *compare("matches", with_matches, 20, 2000)]
    return int(max(ratios) >= 2)


def with_decks(count: int) -> tuple[Any, dict[str, str]]:
    from tests.support.lists import largest_groups
    from tests.support.matches import waiting_match
    from tests.support.people import account

    maker = account(f"maker{count}")
    for number in range(count):
        maker.decks.create(title=f"Week {number}", groups=largest_groups(number))
    room = waiting_match(maker, size=4).get_absolute_url()
    return maker, {"Decks": "/decks/", "New table": "/m/new/", "A waiting room": room, "New class": "/c/new/"}


def with_matches(count: int) -> tuple[Any, dict[str, str]]:
    """Every game, against bots and against people. Ten are played, and the others are copies of their rows."""
    from django.db import transaction

    from games.models import Seat, codes
    from games.variants import PRESETS
    from tests.support.matches import ended_match
    from tests.support.people import account

    keen, random = account(f"keen{count}"), Random(count)
    rivals = [account(f"rival{count}-{number}") for number in range(RIVALS)]
    played = [
        ended_match(keen, *others, bots=bots, options=PRESETS[preset], seed=bots)
        for preset in ("quick", "junior", "one_pile", "junior_pile", "grab")
        for others, bots in [((), 3), (rivals[:1], 0)]
    ]
    with transaction.atomic():
        for match, seats in islice(cycle([(each, list(each.seats.all())) for each in played]), count - len(played)):
            match.pk, match.code = None, codes.new_long_code()
            match.save()
            for seat in seats:
                seat.pk, seat.match = None, match
                if seat.player_id not in (None, keen.pk):
                    seat.player = random.choice(rivals)
            Seat.objects.bulk_create(seats)
    return keen, {"My matches": "/me/", "Home": "/"}


def compare(what: str, make: Callable[[int], tuple[Any, dict[str, str]]], few: int, many: int) -> list[float]:
    from django.test import Client

    visits, ratios = [], []
    for player, paths in map(make, (few, many)):
        (client := Client(HTTP_HOST="localhost")).force_login(player)
        visits.append((client, paths))
    for name in visits[0][1]:
        turns = [[cpu_ms(client, paths[name]) for client, paths in visits] for _ in range(REPEATS)]
        less, more = map(median, zip(*turns, strict=True))
        ratios.append(more / less)
        print(f"{name:15}{less:5.0f} ms with {few} {what},{more:5.0f} ms with {many}: {ratios[-1]:.1f}x", flush=True)
    return ratios


def cpu_ms(client: Any, path: str) -> float:
    started = time.process_time()
    assert client.get(path).status_code == 200
    return (time.process_time() - started) * 1000


if __name__ == "__main__":
    sys.exit(main())
