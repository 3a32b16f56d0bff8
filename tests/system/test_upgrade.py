import json

import pytest

from games.models.deck import cover_of
from games.services.people.names import MADE_UP_NAMES
from tests.support.clients import Person
from tests.support.released import FIRST, SECOND
from tests.support.servers import ROOT, Server

CODES = FIRST["codes"]


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_the_first_releases_database_opens_whole(tmp_path, postgres, database):
    server = Server(
        tmp_path, DATABASE_URL=postgres.new_database() if database == "postgres" else "", PYTHONPATH=str(ROOT)
    )
    server.shell(
        "from tests.support.released import fill; fill(); from django.core.management import call_command; "
        "call_command('migrate', verbosity=0)"
    )
    now = {(row["model"], row["pk"]): row["fields"] for row in json.loads(server.run("dumpdata", "games").stdout)}
    for key in [key for key in now if key[0] == "games.player"]:
        now[key] |= {"rating_mu": 25, "rating_sigma": 25 / 3, "rated_matches": 0}
    for rating in [now.pop(key) for key in list(now) if key[0] == "games.rating"]:
        moved = {"rating_mu": rating["mu"], "rating_sigma": rating["sigma"], "rated_matches": rating["matches"]}
        now["games.player", rating["player"]] |= moved
    for fields in now.values():
        fields |= fields.get("stored_options", {}) | fields.get("stored_result", {})
    changes = [
        (row["model"], name, now[row["model"], row["pk"]][name])
        for row in FIRST["rows"]
        for name, value in row["fields"].items()
        if name not in ("host_token", "lease_until") and now[row["model"], row["pk"]][name] != value
    ]
    closed_profiles = [("games.player", "on_leaderboard", False)] * 4
    # That player was out when they went away, and had been marked as leaving early.
    assert (len(now), changes) == (len(FIRST["rows"]), [*closed_profiles, ("games.seat", "left", False)])
    assert all(fields["owner"] == fields["creator"] for (model, _), fields in now.items() if model == "games.match")

    with server:
        ada = Person(server.url)
        assert ada.post("/accounts/login/", username="ada", password="three silly words").status_code == 302
        for code, log in FIRST["logs"].items():
            assert ada.get(f"/m/{code}/log.json").json() == log
            assert [ada.get(f"/m/{code}/{page}").status_code for page in ("", "replay/")] == [200, 200]
        assert "it played for someone who left" in ada.get(f"/m/{CODES['left']}/").text
        async with ada.socket(CODES["playing"]) as socket:
            await socket.event("resumed")
        ada.join(CODES["waiting"])
        new = dict.fromkeys(["new_password1", "new_password2"], "four sillier words")
        recovered = Person(server.url).post("/accounts/recover/", username="ada", code=FIRST["recovery_code"], **new)
        assert recovered.status_code == 302
    assert "Traceback" not in server.log


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_the_second_releases_database_opens_whole(tmp_path, postgres, database):
    server = Server(
        tmp_path, DATABASE_URL=postgres.new_database() if database == "postgres" else "", PYTHONPATH=str(ROOT)
    )
    server.shell("from tests.support.released import SECOND, fill; fill(SECOND)")
    codes = SECOND["codes"]
    with server:
        ada, stranger = Person(server.url), Person(server.url)
        assert ada.post("/accounts/login/", username="ada", password="three silly words").status_code == 302
        for code, log in SECOND["logs"].items():
            assert ada.get(f"/m/{code}/log.json").json() == log
            assert [ada.get(f"/m/{code}/{page}").status_code for page in ("", "replay/")] == [200, 200]
        for path, text in SECOND["files"].items():
            assert ada.get(path).content.decode("utf-8-sig") == text
        now = {match["code"]: match for match in ada.get("/accounts/data.json").json()["matches"]}
        for match in (each for each in SECOND["my_matches"] if each["status"] == "ended"):
            assert figures(now[match["code"]]) == figures(match)
        in_public = stranger.get(f"/m/{codes['class_name_in_public']}/log.json").json()
        assert in_public["players"][0]["name"] in MADE_UP_NAMES
        async with ada.socket(codes["playing"]) as socket:
            await socket.event("resumed")
            assert (await socket.expect("room"))["deck"]["title"] == "Bisten"
        assert ada.post(f"/c/{codes['class']}/start/").status_code == 302
    rows = json.loads(server.run("dumpdata", "games").stdout)
    decks = [row["fields"] for row in rows if row["model"] == "games.homemadedeck"]
    assert [deck["cover"] for deck in decks] == [cover_of(deck["groups"]) for deck in decks] != []
    assert {(row["model"], row["pk"]) for row in rows} >= {(row["model"], row["pk"]) for row in SECOND["rows"]}
    assert sum(row["model"] == "games.storeddeck" for row in rows) == 3
    assert "Traceback" not in server.log


ORPHANS = """
from django.db import connection
from tests.support.released import SECOND, fill
fill(SECOND)
cursor = connection.cursor()
for table, column in [
    ("homemadedeck", "maker"), ("classroom", "owner"), ("match", "owner"), ("match", "raced"), ("seat", "ghost_of")
]:
    cursor.execute(f"UPDATE games_{table} SET {column}_id = 9999 WHERE {column}_id IS NOT NULL")
    assert cursor.rowcount
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_what_a_deletion_left_behind_is_cleared_and_nothing_else(tmp_path, postgres, database):
    server = Server(
        tmp_path, DATABASE_URL=postgres.new_database() if database == "postgres" else "", PYTHONPATH=str(ROOT)
    )
    server.shell(ORPHANS)
    server.run("migrate")
    rows = json.loads(server.run("dumpdata", "games").stdout)
    assert not {row["model"] for row in rows} & {"games.homemadedeck", "games.classroom", "games.member"}
    outside = {row["pk"] for row in SECOND["rows"] if row["model"] == "games.match" and not row["fields"]["classroom"]}
    assert {row["pk"] for row in rows if row["model"] == "games.match"} == outside
    ghosts = [row["fields"] for row in rows if row["fields"].get("presses") is not None]
    assert {(ghost["ghost_of"], ghost["name"][:7]) for ghost in ghosts} == {(None, "Player "), (None, "Otter")}


def figures(match):
    """Without the empty fields, since a later release has more of those."""
    return {
        name: [figures(seat) for seat in value] if name == "my_seats" else value
        for name, value in match.items()
        if value is not None and name not in ("log", "rating_after") and not name.endswith("_at")
    }
