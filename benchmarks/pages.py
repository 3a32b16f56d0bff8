"""Every page of the site and every admin list, from a real server with 100,000 matches and a million events.

It uses SQLite in a temporary folder, or the database in DATABASE_URL, which must be empty or filled by an earlier run.
Exits 1 if a page takes 200 ms, or if a route is neither timed nor known to be no page.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from statistics import median

import django
import psutil
from django.core.management import call_command
from django.db import connection
from django.urls import URLPattern, resolve, reverse

from tests.support.clients import Person
from tests.support.servers import Server

TARGET_MS = 200
REPEATS = 5
# They show a secret once, need one in their address, only redirect, or are for a guest or a run that it lacks.
NOT_TIMED = {
    *("favicon", "move", "move_here", "recovery_code", "password_reset_confirm", "go", "next_player", "race"),
    *("join_leaderboard", "picture", "security_txt"),
}
SITE_QUERIES = {
    "me": ["page=50"],
    "tables": ["page=3"],
    "leaderboard": ["page=300"],
    "replays": ["page=1000", "show=mine", "player=panda", "player=nobody", "player=zoë", "mode=slap&size=12"],
}
ADMIN_QUERIES = {
    "games/player": "q=panda q=nobody kind=account kind=guest kind=banned kind=staff o=1 o=-4 p=500",
    "games/match": (
        "q=panda q=nobody status=playing status=ended status=stopped status=hidden status=rated days=1 days=30 "
        "visibility__exact=private mode__exact=slap origin__exact=imported o=6 p=1000"
    ),
    "games/event": "p=1000",
    "games/report": "status=all reason__exact=cheating q=panda o=-4",
    "games/flag": "status=all kind__exact=even q=panda",
    "admin/logentry": "q=panda p=100",
    "games/classroom": "q=child",
    "games/homemadedeck": "q=numbers",
    "auth/group": "",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--folder", help="keep the data here, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.folder or temporary
        os.environ.update(DJANGO_SETTINGS_MODULE="snapsite.settings", SNAP_DATA_DIR=folder)
        # Without it there are no pages about email. Nothing is sent.
        os.environ["EMAIL_URL"] = "consolemail://"
        django.setup()
        prepare(arguments.matches, arguments.events)
        with Server(folder) as server:
            return measure(server.url, psutil.Process(server.process.pid))


def prepare(matches: int, events: int) -> None:
    from benchmarks.busy_site import fill
    from games.models import Event, Match, Player

    call_command("migrate", verbosity=0)
    if not Player.objects.exists():
        fill(matches, events)
    elif not Match.objects.filter(host_token="elsewhere").exists():
        sys.exit("This database is in use. Give the benchmark an empty one.")
    if connection.vendor == "postgresql":
        # Autovacuum would have done this long before a site grew so large.
        connection.cursor().execute("VACUUM ANALYZE")
    print(f"{connection.display_name}: {Match.objects.count():,} matches, {Event.objects.count():,} events")


def measure(url: str, process: psutil.Process) -> int:
    from benchmarks.busy_site import PASSWORD

    people = {name: Person(url) for name in ("visitor", "keen", "casual", "administrator")}
    for name in ("keen", "casual", "administrator"):
        assert people[name].post("/accounts/login/", username=name, password=PASSWORD).status_code == 302
    timed, answered = [], set()
    for name, address in [("casual", "/me/"), *site_pages(), *admin_pages()]:
        status = people[name].get(address).status_code
        if status >= 500 or (name == "administrator" and status != 200):
            sys.exit(f"{address} answered {status}")
        if status in (200, 405):
            answered.add(resolve(address.partition("?")[0]).url_name)
        if status == 200:
            cpu_before_s = sum(process.cpu_times()[:2])
            timed.append(median(milliseconds(people[name], address) for _ in range(REPEATS)))
            # On a machine that is busy with other work, this is the figure that still means something.
            cpu_ms = (sum(process.cpu_times()[:2]) - cpu_before_s) * 1000 / REPEATS
            verdict = "  TOO SLOW" * (timed[-1] >= TARGET_MS)
            print(f"{timed[-1]:6.0f} ms {cpu_ms:6.0f} ms of the server's CPU  {name:14}{address}{verdict}", flush=True)
    print(f"{len(timed)} pages, {REPEATS} times each: median {median(timed):.0f} ms, slowest {max(timed):.0f} ms")
    if missed := {route.name for route in routes()} - answered - NOT_TIMED:
        print(f"Not timed: {missed}")
    return int(bool(missed) or max(timed) >= TARGET_MS)


def milliseconds(person: Person, address: str) -> float:
    started = time.perf_counter()
    person.get(address)
    return (time.perf_counter() - started) * 1000


def routes() -> list[URLPattern]:
    """Without the clubs', which benchmarks/clubs.py and benchmarks/progress.py time."""
    from games.web.urls import FEATURES

    return [
        route for name in FEATURES if name != "clubs" for route in import_module(f"games.web.{name}.urls").urlpatterns
    ]


def site_pages() -> Iterator[tuple[str, str]]:
    from games.models import Match, Player

    keen = Player.objects.get(username="keen")
    public = Match.objects.listed().order_by("-last_seq", "-pk")
    values: dict[str, list[str | int]] = {
        "code": [
            *(public.filter(status=status)[0].code for status in ("waiting", "playing", "ended")),
            keen.classes.get().matches.latest("pk").code,
        ],
        "class": [keen.classes.get().code],
        "key": ["times", keen.decks.get().key],
        "pk": [keen.pk],
    }
    for route in routes():
        if route.name and route.name not in NOT_TIMED:
            parameter = next(iter(route.pattern.regex.groupindex), None)
            parameter = "class" if parameter and route.name.startswith("class") else parameter
            paths = (
                [reverse(route.name, args=[value]) for value in values[parameter]]
                if parameter
                else [reverse(route.name)]
            )
            addresses = [*paths, *(f"{paths[0]}?{query}" for query in SITE_QUERIES.get(route.name, []))]
            yield from ((name, address) for address in addresses for name in ("visitor", "keen"))


def admin_pages() -> Iterator[tuple[str, str]]:
    from games.models import Event, Flag, Match, Player, Report

    keen, longest = Player.objects.get(username="keen"), Match.objects.latest("last_seq")
    addresses = [
        f"{section}/?{query}" for section, queries in ADMIN_QUERIES.items() for query in ["", *queries.split()]
    ]
    addresses += [
        "",
        f"games/match/?q={longest.code}",
        f"games/match/?seats__player={keen.pk}",
        f"games/event/?q={longest.code}",
        f"games/event/?q={longest.code}&type=called",
        *(f"games/player/{keen.pk}/{view}/" for view in ("change", "history", "delete")),
        *(f"games/match/{longest.pk}/{view}/" for view in ("change", "history", "delete")),
        *(f"games/{model._meta.model_name}/{model.objects.latest('pk').pk}/change/" for model in (Event, Report, Flag)),
    ]
    return (("administrator", f"/admin/{address}") for address in addresses)


if __name__ == "__main__":
    sys.exit(main())
