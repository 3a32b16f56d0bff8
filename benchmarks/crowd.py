"""Tables of four people who play over real sockets, as cheaply as they can, and what they measure."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random
from ssl import SSLContext
from typing import Any, ClassVar, cast

from websockets.exceptions import ConnectionClosed

from games.engine import bots
from games.engine.events import Word
from games.engine.lag import MAX_MARGIN_MS
from games.engine.state import Pair
from games.variants.one_pile.options import OnePileOptions
from games.variants.piles.options import PilesOptions
from tests.support.clients import TLS, Person, is_pair, word_for

SEATS = 4
PLAYER = bots.Level(500, miss=0.05, blunder=0.005)


@dataclass
class Tally:
    events: int = 0
    frame_bytes: int = 0
    flip_to_screens_ms: list[float] = field(default_factory=list)
    races: int = 0
    fair_races: int = 0
    # All that is known of each race that went to somebody else.
    unfair: list[dict[str, Any]] = field(default_factory=list)

    def explain(self) -> None:
        for race in self.unfair:
            print(f"  Unfair: flip {race['flip']}, pressed {race['pressed_ms']}, won by {race['winners']}")
            for at_s, seat, message in race["traffic"]:
                print(f"    {(at_s - race['traffic'][0][0]) * 1000:7.0f} ms, seat {seat}: {message}")


class Table(ABC):
    rules: ClassVar[dict[str, Any]] = {}
    takes_any_word = False

    def __init__(self, url: str, seed: int, tls: SSLContext = TLS) -> None:
        self.tally = Tally()
        self.people = [Person(url, tls=tls) for _ in range(SEATS)]
        self.code = ""
        self._random = Random(seed)
        self._sockets: list[Any] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._round_trip_ms = self._seq = 0
        self._room: dict[str, Any] = {}
        # When the card that is on its way could first have been shown.
        self._due_s: float | None = None
        self._screens = 0
        self._out: set[int] = set()
        self._presses: dict[int, dict[int, int]] = {}
        # What came and went lately: when, for which seat, and the message.
        self._traffic: deque[tuple[float, int, object]] = deque(maxlen=80)

    def sit_down(self) -> None:
        for person in self.people:
            person.make_up_token()
        self.code = self.people[0].open_table(seats=SEATS, **self.rules)
        for person in self.people[1:]:
            person.join(self.code)

    async def connect(self, urls: Sequence[str]) -> None:
        for seat, person in enumerate(self.people):
            self._sockets.append(await person.connect(self.code, at=urls[seat % len(urls)]))
            self._spawn(self._listen(seat))

    async def disconnect(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    @abstractmethod
    def _word_for(self, table: dict[str, Any]) -> Word | None: ...

    @abstractmethod
    def _follow(self, frame: dict[str, Any]) -> None:
        """Each frame, as it reaches the first of the screens."""

    async def _listen(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            async for text in self._sockets[seat]:
                message = json.loads(text)
                self._traffic.append((time.monotonic(), seat, message.get("event") or message["type"]))
                if message["type"] == "ping":
                    self._round_trip_ms = message["rtt_ms"] or 0
                    await self._sockets[seat].send(json.dumps({"type": "pong", "n": message["n"]}))
                elif message["type"] == "room":
                    self._room = message
                elif message["type"] == "frame":
                    if message["seq"] > self._seq:
                        self._seq = message["seq"]
                        self.tally.events += 1
                        self.tally.frame_bytes += len(text)
                        self._follow(message)
                    if message["event"]["type"] == "flipped":
                        self._see_card(seat, message["table"])

    def _see_card(self, seat: int, table: dict[str, Any]) -> None:
        self._screens += 1
        if self._screens == SEATS and self._due_s:
            self.tally.flip_to_screens_ms.append((time.monotonic() - self._due_s) * 1000)
            self._due_s = None
        word = self._word_for(table)
        if press := bots.react(PLAYER, frozenset([Pair(word, "")] if word else []), self._random):
            is_right = bool(word) and (press.word == word or self.takes_any_word)
            self._spawn(self._press(seat, table["flip"], press, time.monotonic(), is_right=is_right))

    async def _press(self, seat: int, flip: int, press: bots.Press, shown_s: float, *, is_right: bool) -> None:
        """A busy process wakes late. Like a page, it reports when the press came, and not when it was meant to."""
        await asyncio.sleep(press.reaction_ms / 1000)
        took_ms = round((time.monotonic() - shown_s) * 1000)
        if is_right:
            self._presses.setdefault(flip, {})[seat] = took_ms
        await self._say(seat, {"type": "call", "word": press.word, "flip": flip, "reaction_ms": took_ms})

    def _judge(self, flip: int, winners: set[int], within_ms: float = inf) -> None:
        """A race is fair if it went to whoever pressed first, and to those within the tie window."""
        presses = self._presses.pop(flip, {})
        playing = {seat: ms for seat, ms in presses.items() if seat not in self._out and ms <= within_ms}
        if playing:
            latest_ms = min(playing.values()) + PilesOptions().tie_ms
            self.tally.races += 1
            if winners == {seat for seat, ms in playing.items() if ms <= latest_ms}:
                self.tally.fair_races += 1
            else:
                self._spawn(self._explain({"flip": flip, "pressed_ms": playing, "winners": winners}))

    async def _explain(self, race: dict[str, Any]) -> None:
        """With the calls that come too late to count."""
        self.tally.unfair.append(race)
        race["traffic"] = before = list(self._traffic)
        await asyncio.sleep(1)
        before += [each for each in self._traffic if each[0] > before[-1][0]]

    async def _say(self, seat: int, message: dict[str, Any]) -> None:
        self._traffic.append((time.monotonic(), seat, message))
        with suppress(ConnectionClosed):
            await self._sockets[seat].send(json.dumps(message))

    def _spawn(self, work: Any) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)


class PilesTable(Table):
    """A flip is asked for just after it is allowed, so that the time to the last screen is all the server's."""

    _next_flip: asyncio.TimerHandle | None = None

    def _word_for(self, table: dict[str, Any]) -> Word | None:
        return cast("Word | None", word_for(table))

    def _follow(self, frame: dict[str, Any]) -> None:
        self._table, event = frame["table"], frame["event"]
        if event["type"] in ("won", "tied"):
            self._judge(self._table["flip"], set(event.get("seats") or [event["seat"]]))
        if event["type"] in ("dealt", "resumed", "flipped", "won", "tied"):
            if self._next_flip:
                self._next_flip.cancel()
            wait_ms = PilesOptions().pace_ms + MAX_MARGIN_MS + self._round_trip_ms
            self._next_flip = asyncio.get_running_loop().call_later(wait_ms / 1000, self._flip)

    def _flip(self) -> None:
        self._due_s, self._screens = time.monotonic(), 0
        self._out = {seat for seat, hand in enumerate(self._table["seats"]) if not hand["down"] + hand["up"]}
        self._spawn(self._say(self._table["turn"], {"type": "flip", "after": self._table["flip"]}))


class OnePileTable(Table):
    """Nobody asks for a card, so it is timed from the host's decision, as in `benchmarks.classes`."""

    rules = {"preset": "one_pile", "pairs": 60}
    takes_any_word = True
    _zero_s: float | None = None

    def _word_for(self, table: dict[str, Any]) -> Word | None:
        return "snap" if is_pair(self._room["deck"], table["pile"]) else None

    def _follow(self, frame: dict[str, Any]) -> None:
        event = frame["event"]
        if event["type"] == "scored":
            self._judge(event["flip"], set(event["quickest"]), OnePileOptions().pace_ms)
        elif event["type"] == "flipped":
            self._due_s, self._screens = self._zero_s and self._zero_s + event["at_ms"] / 1000, 0
            self._zero_s = time.monotonic() - event["at_ms"] / 1000


TABLES: dict[str, type[PilesTable | OnePileTable]] = {"piles": PilesTable, "one_pile": OnePileTable}
