"""Whole matches over real sockets."""

import re

from tests.support.clients import SHORT, Person
from tests.support.games import finish_and_audit, games_in_play


async def test_two_people_and_a_watcher_see_every_event_in_order(server):
    ada, bo = Person(server.url, "Ada"), Person(server.url, "Bo")
    code = ada.open_table(seats=5, bots=1, **SHORT)
    bo.join(code.lower())
    async with ada.socket(code, reacts_ms=110) as first, bo.socket(code.lower(), reacts_ms=150) as second:
        async with Person(server.url).socket(code) as watcher:
            await first.expect("room", lambda room: room["watchers"] == 1)
            ada.do(code, "start")
            for socket in (first, second, watcher):
                await socket.event("ended")
        room = await first.expect("room", lambda room: room["status"] == "ended")
    assert [socket.messages[0] for socket in (second, watcher)] == [
        {"type": "hello", "seat": 1, "seats": [1]},
        {"type": "hello", "seat": None, "seats": []},
    ]
    assert [seat["name"] for seat in room["seats"]] == ["Ada", "Bo", "Otter"]
    assert first.events == second.events == watcher.events
    assert [event["seq"] for event in first.events] == list(range(1, len(first.events) + 1))
    assert len(ada.get(f"/m/{code}/log.json").json()["events"]) == len(first.events)


async def test_two_players_on_two_processes_play_one_match(two_servers):
    async with games_in_play(*two_servers, count=1) as [game]:
        await finish_and_audit([game], two_servers[1])
        for regular in game.regulars:
            await regular.sockets[0].event("ended")
    first, second = (regular.sockets[0].events for regular in game.regulars)
    assert first == second
    assert {event["seat"] for event in first if event["type"] == "flipped" and not event["auto"]} == {0, 1}


async def test_nothing_about_a_running_match_reveals_a_face_down_card(server):
    ada = Person(server.url)
    code = ada.open_table(seats=2, bots=1, pace_ms=5000, flip_timeout_ms=60_000)
    async with ada.socket(code) as socket:
        ada.do(code, "start")
        await socket.event("dealt")
        ada.do(code, "pause")
        await socket.event("paused")
    flipped = {event["card"] for event in socket.events if event["type"] == "flipped"}
    pages = [ada.get(f"/m/{code}/{page}") for page in ("", "screen/", "replay/", "log.json")]
    assert [page.status_code for page in pages] == [200, 200, 409, 409]
    said = str(socket.messages) + "".join(page.text for page in pages) + server.log
    # The pictures of the house rules are the same on every page.
    said = re.sub(r'<li data-option="\w+" data-cards="[^"]*"', "", said)
    assert set(re.findall(r"""["'](\w[CDHS])["']""", said)) <= flipped


async def test_hello_is_sent_again_when_the_start_changes_a_seats_number(server):
    ada, bo, cy = (Person(server.url) for _ in range(3))
    code = ada.open_table()
    bo.join(code)
    cy.join(code)
    async with cy.socket(code) as socket:
        bo.do(code, "leave")
        await socket.expect("hello")
        ada.do(code, "start")
        await socket.event("dealt")
    assert [hello["seat"] for hello in socket.of_type("hello")] == [2, 1]


async def test_one_device_plays_two_seats_and_each_has_its_own_time(server):
    family = Person(server.url, "Mum")
    code = family.open_table(seats=2, pace_ms=2000, flip_timeout_ms=0)
    family.join(code, name="Kit", shared="on")
    async with family.socket(code) as socket:
        family.do(code, "start")
        flip = (await socket.event("flipped"))["seq"]
        for seat, reaction_ms in [(1, 301), (0, 302.4)]:
            await socket.send({"type": "call", "word": "snap", "flip": flip, "reaction_ms": reaction_ms, "seat": seat})
        await socket.expect("frame", lambda frame: frame["event"].get("claimed_ms") == 302)
    assert socket.messages[0]["seats"] == [0, 1]
    assert [(e["seat"], e["claimed_ms"]) for e in socket.events if e["type"] == "called"] == [(1, 301), (0, 302)]


async def test_a_distant_player_is_measured_and_told_when_distance_costs_them(server):
    ada = Person(server.url)
    code = ada.open_table()
    async with ada.socket(code, delay_ms=600) as far:
        assert (await far.expect("ping", lambda ping: ping["too_far"]))["rtt_ms"] >= 600


async def test_an_emoji_reaches_the_table_but_not_twice_in_a_row(server):
    ada = Person(server.url)
    code = ada.open_table()
    async with ada.socket(code) as player, Person(server.url).socket(code) as watcher:
        await watcher.expect("room")
        for _ in range(2):
            await player.send({"type": "emoji", "emoji": "clap"})
        assert await watcher.expect("emoji") == {"type": "emoji", "seat": 0, "emoji": "clap"}
        assert (await player.expect("error"))["code"] == "slow_down"
