"""Coming and going, pausing and leaving, over real sockets."""

import pytest

from tests.support.clients import Person
from tests.support.waiting import eventually

SLOW = {"pace_ms": 300, "flip_timeout_ms": 60_000}


@pytest.fixture
def table(server):
    ada, bo = Person(server.url, "Ada"), Person(server.url, "Bo")
    code = ada.open_table(seats=2, **SLOW)
    bo.join(code)
    return ada, bo, code


async def test_an_absent_player_is_flipped_for_and_finds_their_seat_again(table):
    ada, bo, code = table
    async with ada.socket(code, reacts_ms=9000) as present:
        ada.do(code, "start")
        await present.expect("frame", lambda frame: frame["event"].get("auto") and frame["event"]["seat"] == 1)
        async with bo.socket(code) as back:
            await back.expect("room")
    assert [message["type"] for message in back.messages[:3]] == ["hello", "frame", "room"]
    assert back.messages[0]["seat"] == 1


async def test_with_nobody_connected_the_match_pauses_and_its_clock_stands_still(table):
    ada, bo, code = table
    async with Person(ada.url).socket(code) as watcher:
        async with ada.socket(code):
            ada.do(code, "start")
            await watcher.event("dealt")
        paused = await watcher.event("paused")
        room = await watcher.expect("room", lambda room: room["status"] == "paused")
        assert room["pause"]["by"] is None
        async with bo.socket(code) as back:
            await back.expect("room", lambda room: room["countdown_ms"])
            assert (await back.event("resumed"))["at_ms"] == paused["at_ms"]


async def test_a_socket_that_stops_answering_counts_as_away(table):
    ada, bo, code = table
    async with ada.socket(code) as present, bo.socket(code) as silent:
        await present.expect("room", lambda room: room["seats"][1]["connected"])
        silent.answers_pings, heard = False, len(present.messages)
        await present.expect("room", lambda room: not room["seats"][1]["connected"], since=heard)
        assert silent.close_code is None


async def test_a_pause_records_no_calls_and_only_its_maker_may_end_it_at_once(table):
    ada, bo, code = table
    async with ada.socket(code, reacts_ms=9000) as socket:
        ada.do(code, "start")
        flip = (await socket.event("flipped"))["seq"]
        bo.do(code, "pause")
        room = await socket.expect("room", lambda room: room["status"] == "paused")
        assert (room["pause"]["by"], room["you"]["paused"]) == ("Bo", False)
        call, heard = {"type": "call", "word": "snap", "flip": flip, "reaction_ms": 300}, len(socket.messages)
        await socket.send(call)
        assert ada.post(f"/m/{code}/resume/").status_code == 409
        bo.do(code, "resume")
        await socket.expect("room", lambda room: room["countdown_ms"], since=heard)
        await socket.send(call)
        await socket.event("flipped", since=socket.messages.index(await socket.expect("frame", since=heard)))
    assert "called" not in [event["type"] for event in socket.events]


async def test_leaving_a_paused_match_hands_the_seat_to_a_bot_and_keeps_it_paused(table):
    ada, bo, code = table
    async with ada.socket(code) as staying, bo.socket(code) as leaving:
        ada.do(code, "start")
        await staying.event("dealt")
        ada.do(code, "pause")
        await staying.expect("room", lambda room: room["status"] == "paused")
        bo.do(code, "leave")
        assert (await staying.event("left"))["seat"] == 1
        await staying.expect("room", lambda room: room["status"] == "paused" and room["seats"][1]["left"])
        await leaving.expect("hello", lambda hello: hello["seat"] is None)
    assert staying.events[-1]["type"] == "left"


async def test_bots_that_nobody_watches_finish_at_once(server):
    ada = Person(server.url)
    code = ada.open_table(seats=4, bots=3, pace_ms=5000, bot_level="quick")
    ada.do(code, "start")
    ada.do(code, "leave")
    await eventually(lambda: ada.get(f"/m/{code}/log.json").status_code == 200, "the match to end")
    assert ada.get(f"/m/{code}/log.json").json()["events"][-1]["at_ms"] > 120_000


async def test_when_the_creator_leaves_the_role_goes_to_a_connected_player_not_a_watcher(server):
    ada, away, cy = (Person(server.url, name) for name in ("Ada", "Away", "Cy"))
    code = ada.open_table()
    away.join(code)
    cy.join(code)
    async with Person(server.url).socket(code) as watcher, cy.socket(code) as player:
        ada.do(code, "leave")
        await player.expect("room", lambda room: room["you"]["creator"])
        await watcher.expect("room", lambda room: room["creator"] == "Cy")
    assert away.post(f"/m/{code}/start/").status_code == 403


async def test_a_removed_player_is_shown_out_and_cannot_walk_back_in(table):
    ada, bo, code = table
    async with bo.socket(code) as socket:
        await socket.expect("room")
        ada.do(code, "remove", seat=1)
        assert await socket.closed() == 4403
    assert bo.post(f"/m/{code}/join/").status_code == 403
    bo.post("/accounts/logout/")
    assert bo.post(f"/m/{code}/join/").status_code == 403


async def test_a_private_match_shuts_out_its_watchers_at_the_start(server):
    ada = Person(server.url)
    code = ada.open_table(bots=1, visibility="private")
    async with Person(server.url).socket(code) as watcher:
        await watcher.expect("room")
        ada.do(code, "start")
        assert (await watcher.closed(), watcher.events) == (4403, [])


async def test_a_change_whose_notice_was_lost_is_found_by_the_sweep(server, table):
    ada, _, code = table
    async with ada.socket(code) as socket:
        ada.do(code, "start")
        await socket.event("dealt")
        # Without Redis, another process has no way to send this one a notice.
        stop = f"from games.services.matches.interruptions import stop; stop(Match.objects.get(code='{code}'))"
        await eventually(lambda: server.shell(stop) == "")
        assert (await socket.event("ended"))["reason"] == "stopped"
