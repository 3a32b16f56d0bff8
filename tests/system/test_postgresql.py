"""What PostgreSQL does in another way than SQLite."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.services.matches.test_spelling import FINDS, NAMES
from tests.support.clients import Person
from tests.support.waiting import until


def test_postgresql_finds_the_same(two_servers):
    printed = two_servers[0].shell(f"""
import json
from games.services.common import spelling
match = Match.objects.create(status="ended")
Seat.objects.bulk_create(Seat(match=match, number=number, name=name) for number, name in enumerate({NAMES!a}))
found = [[seat.name for seat in match.seats.filter(spelling.contains("name", text))] for text in {list(FINDS)!a}]
match.delete()
print(json.dumps(found))
""")
    assert json.loads(printed.splitlines()[-1]) == list(FINDS.values())


ON_POSTGRESQL = """
from games.engine.events import Paused
from games.services.storage.store import Append, append_all
matches = [Match.objects.create(host_token=token) for token in ("mine", "theirs", "mine", "mine")]
def outcomes(*first_seqs):
    appends = [Append(m.pk, [Paused(seq=n, at_ms=0), Paused(seq=n + 1, at_ms=0)]) for m, n in zip(matches, first_seqs)]
    return [each if isinstance(each, bool) else type(each).__name__ for each in append_all("mine", appends)]
print(outcomes(1, 1, 2, 1))
matches[2].events.create(seq=2, type="paused", json="{}")
print(outcomes(3, 1, 1, 3))
print([(Match.objects.get(pk=match.pk).last_seq, match.events.count()) for match in matches])
Match.objects.filter(pk__in=[match.pk for match in matches]).delete()
"""


def test_on_postgresql_too_each_append_of_a_batch_is_guarded_and_whole(two_servers):
    assert two_servers[0].shell(ON_POSTGRESQL).splitlines() == [
        "[True, False, False, True]",
        "[True, False, 'IntegrityError', True]",
        "[(4, 4), (0, 0), (0, 1), (4, 4)]",
    ]


WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"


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
