"""An upgrade closes the profiles that nobody asked for, and fills in what the releases did not store."""

import json

import pytest

from tests.support.servers import ROOT, Server

# Release 1.0's rows, then more of them at the last migration of each release, and then the upgrade.
UPGRADE = """
import json
from datetime import timedelta
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from games.services.storage import ratings
from tests.support.released import fill

def rows_at(migration):
    call_command("migrate", "games", migration, verbosity=0)
    apps = MigrationExecutor(connection).loader.project_state(("games", migration)).apps
    return lambda model: apps.get_model("games", model).objects

def add_players(rows, release):
    for kind, fields in {
        "listed": {},
        "once banned": {"banned_until": timezone.now() - timedelta(1)},
        "banned": {"banned_until": timezone.now() + timedelta(1)},
        "unrated": {"rated_matches": 0},
        "stayed off": {"on_leaderboard": False},
        "inactive": {"is_active": False},
        "guest": {"is_guest": True, "rated_matches": 0},
    }.items():
        name = f"{kind} {release}"
        rows("Player").create(username=name.replace(" ", ""), name=name, **{"rated_matches": 3, **fields})

fill()
first = rows_at("0001_initial")
add_players(first, 1)
pip = first("Seat").get(name="Pip")
for name in ("Cy", "Pip"):
    first("Report").create(match=pip.match, code=pip.match.code, player=pip.player, name=name, reason="name")

second = rows_at("0010_process_leases")
add_players(second, 2)
second("SiteSettings").update_or_create(pk=1, defaults={"strangers": STRANGERS})
match = second("Match").create(code="BC23DF45")
for number, (name, shared) in enumerate([("Tot", True), ("Zoë", False), ("Zoë", True)]):
    second("Seat").create(match=match, number=number, player_id=1, name=name, shared=shared)
for name, where in [("Tot", match), ("Zoë", match), ("Tot", None), ("Gone", None)]:
    second("Report").create(match=where, code=match.code, player_id=1, name=name, reason="name")

pair = [second("Player").get(name=name) for name in ("listed 2", "banned 2")]
second("Player").filter(pk=pair[0].pk).update(rating_mu=27.5)
rematch = None
for days, change in enumerate([30, -20, 90]):
    ended_at = timezone.now() - timedelta(days)
    fields = {"id": 900 - days, "code": f"BC23DF{days}9", "ended_at": ended_at, "rematch": rematch}
    rematch = second("Match").create(status="ended", **fields)
    for number, player in enumerate(pair):
        second("Seat").create(match=rematch, number=number, player=player, place=1, rating_change=change)

before = list(second("Player").order_by("pk").values())
call_command("migrate", verbosity=0)
after = list(Player.objects.order_by("pk").values())
for row in after:
    rating = ratings.of(Player(pk=row["id"]), "piles")
    row |= {"rating_mu": rating.mu, "rating_sigma": rating.sigma, "rated_matches": rating.matches}
print(json.dumps({
    "changed": sorted({name for old, new in zip(before, after, strict=True) for name in old if old[name] != new[name]}),
    "public": [row["name"] for row in after if row["on_leaderboard"]],
    "leaderboard": [rating.player.name for rating in ratings.leaderboard("piles")],
    "second players": list(Report.objects.filter(shared=True).order_by("pk").values_list("name", flat=True)),
    "reports": Report.objects.count(),
    "chart": ratings.history(Rating.objects.get(player=pair[0].pk)),
    "series": list(Match.objects.filter(pk__gt=800).values_list("series", flat=True)),
    "has rivals": [row["name"] for row in after if row["has_rivals"] and row["name"].endswith(" 2")],
}))
"""
LISTED = ["listed 1", "once banned 1", "listed 2", "once banned 2"]


@pytest.mark.parametrize(
    ("database", "strangers", "staying"), [("sqlite", True, LISTED), ("postgres", True, LISTED), ("sqlite", False, [])]
)
def test_only_those_who_can_be_seen_on_the_leaderboard_stay_public(tmp_path, postgres, database, strangers, staying):
    url = postgres.new_database() if database == "postgres" else ""
    server = Server(tmp_path, DATABASE_URL=url, PYTHONPATH=str(ROOT))
    assert json.loads(server.shell(f"STRANGERS = {strangers}{UPGRADE}")) == {
        "changed": ["on_leaderboard"],
        "public": staying,
        "leaderboard": sorted(staying, key="listed 2".__ne__),
        "second players": ["Pip", "Tot", "Tot"],
        "reports": 7,
        "chart": [1000, 1090, 1070, 1100],
        "series": [898] * 3,
        "has rivals": ["listed 2", "banned 2"],
    }
