import json

import pytest

from tests.support.clients import Person
from tests.support.released import RELEASED
from tests.support.servers import ROOT, Server

CODES = RELEASED["codes"]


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
    changes = [
        (row["model"], name, now[row["model"], row["pk"]][name])
        for row in RELEASED["rows"]
        for name, value in row["fields"].items()
        if now[row["model"], row["pk"]][name] != value
    ]
    closed_profiles = [("games.player", "on_leaderboard", False)] * 4
    # That player was out when they went away, and had been marked as leaving early.
    assert (len(now), changes) == (len(RELEASED["rows"]), [*closed_profiles, ("games.seat", "left", False)])
    assert all(fields["owner"] == fields["creator"] for (model, _), fields in now.items() if model == "games.match")

    with server:
        ada = Person(server.url)
        assert ada.post("/accounts/login/", username="ada", password="three silly words").status_code == 302
        for code, log in RELEASED["logs"].items():
            assert ada.get(f"/m/{code}/log.json").json() == log
            assert [ada.get(f"/m/{code}/{page}").status_code for page in ("", "replay/")] == [200, 200]
        assert "it played for someone who left" in ada.get(f"/m/{CODES['left']}/").text
        async with ada.socket(CODES["playing"]) as socket:
            await socket.event("resumed")
        ada.join(CODES["waiting"])
        new = dict.fromkeys(["new_password1", "new_password2"], "four sillier words")
        recovered = Person(server.url).post("/accounts/recover/", username="ada", code=RELEASED["recovery_code"], **new)
        assert recovered.status_code == 302
    assert "Traceback" not in server.log
