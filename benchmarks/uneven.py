"""Whether a press that is 80 ms sooner wins on a link that hiccups. Simulated: real hosts and rooms on a virtual clock.

    python -m benchmarks.uneven [--matches 10]

Every match has new sockets, of whose links the server knows nothing yet.
"""

import argparse
import os
from collections import Counter

import django
import pytest
from django.core.management import call_command
from msgspec.structs import replace

from games.variants import PRESETS
from tests.support.uneven import LINKS

PILES = replace(PRESETS["classic"], flip_timeout_ms=0, ranks=6, time_limit_s=60, comeback=True)
GAMES = {"call": PILES, "slap": replace(PILES, mode="slap"), "one pile": PRESETS["one_pile"]}
QUICK_MS, SLOW_MS = 400, 480


def measure(link: str, game: str, matches: int) -> str:
    # These need Django to be set up.
    from tests.support.racers import race, winners
    from tests.support.virtual import World

    counts = Counter[str]()
    for seed in range(matches):
        with pytest.MonkeyPatch.context() as monkeypatch:
            here = (world := World(monkeypatch)).process()
            here.workplace.random.seed(seed)
            log = race(GAMES[game], (here, LINKS[link](seed), [QUICK_MS]), (here, LINKS["steady"](0), [SLOW_MS]))
            world.close()
        counts.update("won" if seats == (0,) else "lost" for seats in winners(log))
        calls = [event for event in log.events if event.type == "called" and event.seat == 0]
        counts["charged"] += sum(call.credited_ms > QUICK_MS for call in calls)
        counts["not right"] += sum(call.verdict != "right" for call in calls)
    races = counts["won"] + counts["lost"]
    figures = f"{counts['won']} of {races} ({counts['won'] / races:.1%})"
    return f"{link:32} {game:9} {figures:22} charged for a delay: {counts['charged']}, not right: {counts['not right']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--links", nargs="+", choices=LINKS, default=list(LINKS)[1:])
    given = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    for link in given.links:
        for game in GAMES:
            print(measure(link, game, given.matches), flush=True)


if __name__ == "__main__":
    main()
