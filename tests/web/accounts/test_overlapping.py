"""A player is deleted, merged or renamed while something else is being done to them."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.contrib.auth import middleware

from games.models import Player
from games.services.people import players
from tests.support.clients import Person
from tests.support.matches import guest
from tests.support.people import NEW_PASSWORDS, PASSWORD, account, browser
from tests.support.waiting import until

FIELDS = {"name": "Robin", "username": "robin", "email": "robin@example.org", **NEW_PASSWORDS}
FIELDS |= dict.fromkeys(["password", "password1", "password2", "old_password"], PASSWORD)
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"


@pytest.mark.django_db
@pytest.mark.parametrize("person", [guest, account])
@pytest.mark.parametrize("page", ["", "signup/", "password_change/", "email/", "recovery-code/", "delete/", "logout/"])
def test_a_player_who_is_deleted_during_their_own_request_gets_an_answer(monkeypatch, settings, person, page):
    settings.SNAP_SENDS_EMAIL = True
    client = browser(player := person())
    players.delete(player)
    monkeypatch.setattr(middleware, "get_user", lambda request: player)
    assert client.post(f"/accounts/{page}", FIELDS).status_code in (302, 404, 409)
    assert not Player.objects.exists()


@pytest.mark.parametrize(("page", "names"), [("/accounts/", ["Bo", "Robin"]), ("/accounts/delete/", ["Bo"])])
def test_a_seat_that_appears_between_the_two_locks_is_not_missed(two_servers, page, names):
    server = two_servers[0]
    ada, code = Person(server.url, "Ada"), Person(server.url, "Bo").open_table()
    own_code, url = ada.open_table(), server.environment["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as database, ThreadPoolExecutor() as threads:
        [(player,)] = database.execute("SELECT creator_id FROM games_match WHERE code = %s", [own_code])
        with psycopg.connect(url) as joining, psycopg.connect(url) as next_in_line:
            [(match,)] = joining.execute("SELECT id FROM games_match WHERE code = %s FOR UPDATE", [code])
            joining.execute("SELECT 1 FROM games_player WHERE id = %s FOR NO KEY UPDATE", [player])
            answer = threads.submit(ada.post, page, name="Robin")
            until(lambda: database.execute(WAITING, ["%games_player%"]).fetchone() == (1,))
            joining.execute(
                "UPDATE games_seat SET match_id = %s, number = 1 WHERE player_id = %s",
                [match, player],
            )
            # Somebody else takes the match next, and then wants the player: a deadlock, unless Ada's request lets go.
            turn = threads.submit(next_in_line.execute, "SELECT 1 FROM games_match WHERE id = %s FOR UPDATE", [match])
            until(lambda: database.execute(WAITING, ["%games_match%"]).fetchone() == (1,))
            joining.commit()
            turn.result()
            next_in_line.execute("SELECT 1 FROM games_player WHERE id = %s FOR NO KEY UPDATE", [player])
        assert answer.result().status_code == 302
        seated = database.execute("SELECT name FROM games_seat WHERE match_id = %s ORDER BY number", [match])
        assert [name for (name,) in seated] == names


def test_no_connection_is_held_while_a_password_is_hashed(two_servers):
    program = """
from django.contrib.auth import hashers
from django.db import connection
hashers.pbkdf2 = lambda *args, **kwargs: print(connection.connection) or b""
Player.objects.exists()
hashed = hashers.make_password("a password")
Player.objects.exists()
print(hashers.check_password("a password", hashed), hashed.split("$")[0])
"""
    assert two_servers[0].shell(program).split() == ["None", "None", "True", "pbkdf2_sha256"]
