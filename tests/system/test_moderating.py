"""The moderator works at one server, and the match is played at the other."""

import asyncio

import pytest

from tests.support.clients import Person
from tests.support.moderators import Moderator


@pytest.fixture(scope="module")
def mona(two_servers):
    return Moderator(two_servers[0])


async def test_a_ban_closes_the_players_sockets_in_every_process_and_nobody_elses(two_servers, mona):
    near, far = two_servers
    banned, other = Person(far.url, "Soon Banned"), Person(far.url, "Bo")
    code = banned.open_table()
    other.join(code)
    async with banned.socket(code) as here, banned.socket(code, at=near.url) as there, other.socket(code) as spared:
        for socket in (here, there, spared):
            await socket.expect("room")
        await asyncio.to_thread(mona.post, mona.find("player", "Soon Banned") + "ban/", hours=1, reason="Unkind")
        assert {await here.closed(), await there.closed()} <= {4401, 4403}
        await spared.expect(
            "room",
            lambda room: (
                [seat["name"] for seat in room["seats"] if seat["connected"]] == ["Bo"] and len(room["seats"]) == 1
            ),
        )
    async with banned.socket(code) as again:
        assert await again.closed() == 4403


async def test_a_moderator_renames_a_player_and_stops_their_match_in_the_other_process(two_servers, mona):
    player = Person(two_servers[1].url, "Soon Renamed")
    code = player.open_table(seats=2, bots=1)
    async with player.socket(code) as socket:
        await asyncio.to_thread(player.do, code, "start")
        await socket.event("dealt")
        await asyncio.to_thread(mona.post, mona.find("player", "Soon Renamed") + "rename/", name="Kind Camel")
        await socket.expect("room", lambda room: room["seats"][0]["name"] == "Kind Camel")
        await asyncio.to_thread(mona.post, mona.find("match", code) + "stop/")
        ended = await socket.event("ended")
    assert (ended["reason"], ended["winners"]) == ("stopped", [])
    mona.post(mona.find("match", code) + "verify/")
    assert "a legal, complete match" in mona.get("/admin/admin/logentry/", params={"q": code}).text
