"""Each is cut off, while a match beside it carries on."""

import asyncio
import secrets
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Person
from tests.support.games import finish_and_audit, games_in_play


async def post_head(server, *headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write("\r\n".join(["POST /m/new/ HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode())
    return reader, writer


async def test_a_huge_body_is_refused_before_it_is_sent(server):
    reader, writer = await post_head(server, f"Content-Length: {10**10}")
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_an_endless_body_is_cut_off(server):
    _, writer = await post_head(server, "Transfer-Encoding: chunked")
    megabytes = 0
    with suppress(ConnectionError):
        for megabytes in range(200):  # noqa: B007
            writer.write(b"100000\r\n" + bytes(0x100000) + b"\r\n")
            await writer.drain()
    assert megabytes < 100
    writer.close()


async def test_floods_are_cut_off_and_the_match_goes_on(server):
    async with games_in_play(server, count=1) as [game]:
        async with Person(server.url).socket(game.code, answers_pings=False) as silent:
            async with Person(server.url).socket(game.code) as chatty:
                await chatty.expect("hello")
                with suppress(ConnectionClosed):
                    for _ in range(200):
                        await chatty.send({"type": "pong", "n": 1})
                assert (await chatty.closed(), chatty.of_type("error")[-1]["code"]) == (4429, "slow_down")
            async with Person(server.url).socket(game.code) as flood:
                await flood.expect("hello")
                with suppress(ConnectionClosed):
                    for _ in range(20_000):
                        await flood.websocket.pong(bytes(100))
                assert await flood.closed() == 1006
            assert await silent.closed() == 4408
        events = await finish_and_audit([game], server)
    assert {"paid", "paused", "resumed"}.isdisjoint(event["type"] for event in events)


async def ping_slowly(websocket, kilobytes):
    for _ in range(kilobytes):
        for _ in range(8):
            await websocket.ping(secrets.token_bytes(125))
        await asyncio.sleep(0.022)


async def test_a_client_that_stops_reading_is_cut_off_long_before_it_counts_as_silent(server):
    ada = Person(server.url)
    code = ada.open_table()
    narrow = socket.socket()
    # The system sizes the server's own buffer by the segment, and on loopback that would take megabytes.
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    async with ada.socket(code) as reader, Person(server.url).connect(code, sock=narrow) as deaf:
        await reader.expect("room", lambda room: room["watchers"] == 1)
        deaf.transport.pause_reading()
        # Each ping has the server queue a pong, at a rate that is no flood. Silence alone would let 900 kB through.
        with pytest.raises(ConnectionClosed):
            await ping_slowly(deaf, kilobytes=600)
