import asyncio

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from tests.support.clients import Person


def call(**fields):
    return {"type": "call", "word": "snap", "flip": 1, "reaction_ms": 300, **fields}


REFUSED = [
    ("not json", "bad_message"),
    ("[]", "bad_message"),
    ('{"type":"pong","n":1,"x":' + "[" * 4000, "bad_message"),
    (b"\x00\x01", "bad_message"),
    ({"type": "chat", "text": "hello"}, "bad_message"),
    ({"type": "emoji", "emoji": "<b>hello</b>"}, "bad_message"),
    ({"type": "flip"}, "bad_message"),
    (call(word="please"), "bad_message"),
    (call(word=["snap"]), "bad_message"),
    (call(reaction_ms=float("nan")), "bad_message"),
    (call(reaction_ms=-1), "bad_message"),
    (call(reaction_ms=1e300), "bad_message"),
    (call(reaction_ms="300"), "bad_message"),
    (call(flip=True), "bad_message"),
    (call(flip=10**30), "bad_message"),
    (call(flip=999), "unknown_flip"),
    (call(flip=1), "unknown_flip"),
    ({"type": "flip", "after": 999}, "unknown_flip"),
    (call(seat=1), "not_your_seat"),
    (call(seat=99), "not_your_seat"),
]


async def test_bad_messages_get_an_error_and_the_match_goes_on_untouched(server):
    people = [Person(server.url), Person(server.url)]
    code = people[0].open_table(seats=2, pace_ms=100, flip_timeout_ms=60_000)
    people[1].join(code)
    async with (
        people[0].socket(code) as first,
        people[1].socket(code) as second,
        Person(server.url).socket(code) as watcher,
    ):
        people[0].do(code, "start")
        turn = (await first.expect("frame"))["table"]["turn"]
        mover, waiter = (first, second) if turn == 0 else (second, first)
        others = [(watcher, call(), "not_your_seat"), (waiter, {"type": "flip", "after": 0}, "not_your_turn")]
        for socket, message, error in [(first, *case) for case in REFUSED] + others:
            heard = len(socket.messages)
            await socket.send(message)
            assert (await socket.expect("error", since=heard))["code"] == error, message
        # A double click draws one card.
        for _ in range(2):
            await mover.send({"type": "flip", "after": 0, "a field": "from the future"})
        await mover.event("flipped")
        people[0].do(code, "pause")
        await mover.event("paused")
    assert [event["type"] for event in mover.events] == ["dealt", "flipped", "paused"]


@pytest.mark.parametrize(("size", "close_code"), [(4097, 4413), (20_000, 1006)])
async def test_a_message_past_4_kib_closes_its_socket(server, size, close_code):
    ada = Person(server.url)
    async with ada.socket(ada.open_table()) as socket:
        await socket.send("x" * size)
        assert await socket.closed() == close_code


@pytest.mark.parametrize(
    "origin", ["", "null", "https://example.org", "http://127.0.0.1:1", "https://127.0.0.1:{port}"]
)
async def test_a_foreign_origin_is_refused(server, origin):
    ada = Person(server.url)
    with pytest.raises(InvalidStatus, match="403"):
        async with ada.socket(ada.open_table(), origin=origin.format(port=server.port)):
            pass


async def test_a_code_that_leads_nowhere_says_so(server):
    async with Person(server.url).socket("NOPE") as socket:
        assert (await socket.closed(), socket.messages[0]["code"]) == (4404, "not_found")


def framed(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


async def test_a_message_is_the_same_however_it_is_cut_up(server):
    ada = Person(server.url)
    whole = framed(text := b'{"type":"flip","after":9}')
    # With a mask of zeros, its second half is a whole frame to look at.
    deceptive = [bytes([0x81, 0x80 + len(whole), 0, 0, 0, 0]), whole]
    code = ada.open_table()
    for pieces, outcome in [
        ([whole], "unknown_flip"),
        ([whole[:1], whole[1:9], whole[9:]], "unknown_flip"),
        ([framed(text[:9], fin=False), framed(text[9:], Opcode.CONT)], "unknown_flip"),
        ([framed('{"type":"flip","after":9,"é":0}'.encode())], "unknown_flip"),
        ([framed(text[:9], fin=False), whole], None),
        ([framed(b'"\xff"')], None),
        (deceptive, None),
    ]:
        async with ada.socket(code, answers_pings=False) as socket:
            await socket.expect("ping")
            for piece in pieces:
                socket.websocket.transport.write(piece)
                # The server has read each piece by the time that it has answered this.
                await asyncio.to_thread(ada.get, "/healthz")
            if outcome:
                assert (await socket.expect("error"))["code"] == outcome
            else:
                await socket.closed(within_s=10)
                assert socket.of_type("error") == []
