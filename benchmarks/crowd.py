"""Tables of four people who play over real sockets, as cheaply as they can, and what they measure."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from ssl import SSLContext
from typing import Any

from websockets.exceptions import ConnectionClosed

from games.play import bots
from games.play.lag import MAX_MARGIN_MS
from games.play.options import Options
from games.rules.moves import Pair
from tests.support.clients import TLS, Person, word_for

SEATS = 4
PLAYER = bots.Level(500, miss=0.05, blunder=0.005)


@dataclass
class Tally:
    events: int = 0
    frame_bytes: int = 0
    flip_to_screens_ms: list[float] = field(default_factory=list)
    races: int = 0
    fair_races: int = 0


class Table:
    """A flip is asked for just after it is allowed, so that the time to the last screen is all the server's."""

    def __init__(self, url: str, seed: int, tls: SSLContext = TLS) -> None:
        self.tally = Tally()
        self.people = [Person(url, tls=tls) for _ in range(SEATS)]
        self.code = ""
        self.ended = False
        self._random = Random(seed)
        self._sockets: list[Any] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._round_trip_ms = 0
        self._table: dict[str, Any] = {}
        self._next_flip: asyncio.TimerHandle | None = None
        self._asked_at: float | None = None
        self._screens = 0
        self._out: set[int] = set()
        self._presses: dict[int, dict[int, int]] = {}

    def sit_down(self) -> None:
        for person in self.people:
            person.make_up_token()
        self.code = self.people[0].open_table(seats=SEATS)
        for person in self.people[1:]:
            person.join(self.code)

    async def connect(self, urls: Sequence[str]) -> None:
        for seat, person in enumerate(self.people):
            self._sockets.append(await person.connect(self.code, at=urls[seat % len(urls)]))
            self._spawn(self._listen(seat))

    async def disconnect(self) -> None:
        if self._next_flip:
            self._next_flip.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _listen(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            async for text in self._sockets[seat]:
                message = json.loads(text)
                if message["type"] == "ping":
                    self._round_trip_ms = message["rtt_ms"] or 0
                    await self._sockets[seat].send(json.dumps({"type": "pong", "n": message["n"]}))
                elif message["type"] == "frame":
                    if message["event"]["type"] == "flipped":
                        self._see_card(seat, message["table"])
                    if seat == 0:
                        self._follow(message, len(text))

    def _see_card(self, seat: int, table: dict[str, Any]) -> None:
        self._screens += 1
        if self._screens == SEATS and self._asked_at:
            self.tally.flip_to_screens_ms.append((time.monotonic() - self._asked_at) * 1000)
            self._asked_at = None
        word = word_for(table)
        if press := bots.react(PLAYER, frozenset([Pair(word, "")] if word else []), self._random):
            if press.word == word:
                self._presses.setdefault(table["flip"], {})[seat] = press.reaction_ms
            call = {"type": "call", "word": press.word, "flip": table["flip"], "reaction_ms": press.reaction_ms}
            asyncio.get_running_loop().call_later(press.reaction_ms / 1000, self._send, seat, call)

    def _follow(self, frame: dict[str, Any], size: int) -> None:
        self.tally.events += 1
        self.tally.frame_bytes += size
        self._table, event = frame["table"], frame["event"]
        self.ended = event["type"] == "ended"
        if event["type"] in ("won", "tied"):
            self._judge(set(event.get("seats") or [event["seat"]]))
        if event["type"] in ("dealt", "resumed", "flipped", "won", "tied"):
            if self._next_flip:
                self._next_flip.cancel()
            wait_ms = Options().pace_ms + MAX_MARGIN_MS + self._round_trip_ms
            self._next_flip = asyncio.get_running_loop().call_later(wait_ms / 1000, self._flip)

    def _judge(self, winners: set[int]) -> None:
        """A race is fair if it went to whoever was going to press first, and to those within the tie window."""
        presses = self._presses.pop(self._table["flip"], {})
        playing = {seat: ms for seat, ms in presses.items() if seat not in self._out}
        if playing:
            first_ms = min(playing.values())
            self.tally.races += 1
            self.tally.fair_races += winners == {
                seat for seat, ms in playing.items() if ms - first_ms <= Options().tie_ms
            }

    def _flip(self) -> None:
        self._asked_at, self._screens = time.monotonic(), 0
        self._out = {seat for seat, hand in enumerate(self._table["seats"]) if not hand["down"] + hand["up"]}
        self._send(self._table["turn"], {"type": "flip", "after": self._table["flip"]})

    def _send(self, seat: int, message: dict[str, Any]) -> None:
        async def send() -> None:
            with suppress(ConnectionClosed):
                await self._sockets[seat].send(json.dumps(message))

        self._spawn(send())

    def _spawn(self, work: Any) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
