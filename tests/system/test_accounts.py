"""Two processes on PostgreSQL and Redis. Pages go to the first, and sockets to the second."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import psycopg
import pytest

from games.live.sockets.wire import Close
from tests.support.clients import Person
from tests.support.people import NEW_PASSWORDS, PASSWORD
from tests.support.servers import Server
from tests.support.waiting import until

START_A_MATCH = """
from django.db import transaction
from games.variants.piles.options import PilesOptions as Options
from tests.support.matches import running_match
with transaction.atomic():
    match = running_match(*[Player.objects.get(pk=pk) for pk in {}], options=Options(), events=1)
print(match.pk)
"""
FINISH_A_MATCH = """
from random import Random
from django.db import connection
from games.engine.bots import LEVELS
from games.engine.simulation import simulate
from games.services.storage import store
log = store.read_log(match := Match.objects.get(pk={}))
rest = store.Append(match.pk, simulate(log.options, log.players, [LEVELS["steady"]], Random(1))[1:])
connection.cursor().execute("SET deadlock_timeout = '50ms'")
while (outcome := store.append_all("test", [rest])) != [True]:
    assert "lock timeout" in str(outcome), outcome
"""


def new_username():
    """Its digits never read as letters, so it cannot be taken for a rude word."""
    return "child" + "".join(secrets.choice("269") for _ in range(16))


def sign_up(person):
    username = new_username()
    assert person.post("/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD).is_redirect
    return username


def sign_in(person, username):
    assert person.post("/accounts/login/", username=username, password=PASSWORD).is_redirect


async def seats_of(socket):
    return (await socket.expect("hello"))["seats"]


async def still_open(socket):
    since = len(socket.messages)
    await socket.send("nonsense")
    return await socket.expect("error", since=since)


async def test_a_socket_outlives_signing_up_and_closes_with_its_own_session(two_servers):
    pages, sockets = (server.url for server in two_servers)
    phone, laptop = Person(pages, "Ada"), Person(pages)
    code = phone.open_table()
    async with phone.socket(code, at=sockets) as on_phone:
        assert await seats_of(on_phone) == [0]
        sign_in(laptop, sign_up(phone))
        async with laptop.socket(code, at=sockets) as on_laptop:
            assert await seats_of(on_laptop) == [0]
            assert await still_open(on_phone)
            phone.post("/accounts/logout/")
            assert await on_phone.closed() == Close.SIGNED_OUT
            assert await still_open(on_laptop)


async def test_a_guests_seat_follows_them_into_an_account_and_goes_when_it_is_deleted(two_servers):
    pages, sockets = (server.url for server in two_servers)
    laptop, phone, bo = Person(pages), Person(pages, "Koala"), Person(pages, "Bo")
    username, code = sign_up(laptop), bo.open_table()
    phone.join(code)

    async def closes_when(person, act):
        async with person.socket(code, at=sockets) as socket:
            assert await seats_of(socket) == [1]
            await asyncio.to_thread(act)
            assert await socket.closed() == Close.SIGNED_OUT

    await closes_when(phone, lambda: sign_in(phone, username))
    await closes_when(phone, lambda: laptop.post("/accounts/password_change/", old_password=PASSWORD, **NEW_PASSWORDS))
    await closes_when(laptop, lambda: laptop.post("/accounts/delete/", password=NEW_PASSWORDS["new_password1"]))
    assert "Koala" not in bo.get("/me/").text


def test_two_processes_that_finish_matches_together_rate_each_exactly_once(two_servers):
    for name in (names := [new_username(), new_username()]):
        Person(two_servers[0].url, name).open_table()
    url = two_servers[0].environment["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as database, ThreadPoolExecutor() as threads:
        made = database.execute("UPDATE games_player SET is_guest = false WHERE name = ANY(%s) RETURNING id", [names])
        ids = [pk for (pk,) in made]
        matches = [two_servers[0].shell(START_A_MATCH.format(order)) for order in (ids, ids[::-1])]
        # Both endings are held at the players' rows, and let go at the same instant. They seat them in opposite orders.
        with psycopg.connect(url) as gate:
            gate.execute("SELECT 1 FROM games_player WHERE id = ANY(%s) FOR NO KEY UPDATE", [ids])
            endings = [
                threads.submit(server.shell, FINISH_A_MATCH.format(match))
                for server, match in zip(two_servers, matches, strict=True)
            ]
            waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%_player%'"
            until(lambda: database.execute(waiting).fetchone() == (2,) or any(each.done() for each in endings))
        for ending in endings:
            ending.result()
        rows = database.execute(
            """SELECT r.matches, round(mu * 40) - 1000 - sum(rating_change), count(rating_change)
               FROM games_rating r JOIN games_seat USING (player_id) WHERE player_id = ANY(%s) GROUP BY r.id""",
            [ids],
        )
        assert rows.fetchall() == [(2, 0, 2)] * 2


def test_a_limit_is_shared_between_processes(two_servers):
    ada = Person(two_servers[0].url, "Ada")
    ada.open_table()
    answers = [ada.get(f"{two_servers[n % 2].url}/accounts/data.json") for n in range(12)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429] * 2
    assert int(answers[-1].headers["Retry-After"]) > 0


def test_prune_runs_on_postgresql(two_servers):
    with psycopg.connect(two_servers[0].environment["DATABASE_URL"], autocommit=True) as database:
        code = Person(two_servers[0].url, name := new_username()).open_table()
        database.execute("UPDATE games_match SET seen_at = '2000-01-01' WHERE code = %s", [code])
        database.execute("UPDATE games_player SET seen_at = '2000-01-01' WHERE name = %s", [name])
    assert "rooms removed: 1\nIdle guests removed: 1" in two_servers[0].run("prune").stdout


@pytest.fixture
def limited_server(tmp_path):
    with Server(tmp_path, SNAP_RATE_LIMITS="on") as server:
        yield server
    assert "Traceback" not in server.log, server.log


async def test_thirty_children_behind_one_address_join_and_reconnect_at_once(limited_server):
    teacher = Person(limited_server.url, "Teacher")
    codes = [teacher.open_table(seats=11) for _ in range(3)]
    children = [(Person(limited_server.url, f"Child {n}"), codes[n % 3]) for n in range(30)]

    def arrive(child, code):
        assert child.get("/m/B2B2B2B2/").status_code == 404
        child.join(code)

    with ThreadPoolExecutor(30) as threads:
        list(threads.map(arrive, *zip(*children, strict=True)))

    async def sit_down_together():
        async with AsyncExitStack() as stack:
            opening = [stack.enter_async_context(child.socket(code)) for child, code in children]
            return [await seats_of(socket) for socket in await asyncio.gather(*opening)]

    first, *later = [await sit_down_together() for _ in range(4)]
    assert sorted(first) == [[seat] for seat in range(1, 11) for _ in codes]
    assert later == [first] * 3
