"""Whether a pair got through to each player. A dead network closes nothing, so only a pong can tell.

A socket keeps its order. A prompt pong to a ping behind the pair shows that the pair came in time, and one to a ping at
the end of the pair's time shows that no slap is stuck on its way back.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from games.live.bus_messages import Frames
from games.live.pulse import Clock
from games.live.sockets.connection import Connection

# Beyond the usual round trip. Generous, so that an uneven network does not excuse a player who was not looking.
PATIENCE_S = 0.5


class _Probe:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self.passed = asyncio.Event()
        self._clock = clock
        self._due_s = clock() + (connection.round_trips.typical_ms or 0) / 1000 + PATIENCE_S

    def answered(self) -> None:
        if self._clock() <= self._due_s:
            self.passed.set()

    async def outcome(self) -> bool:
        while not self.passed.is_set() and (left_s := self._due_s - self._clock()) > 0.001:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.passed.wait(), left_s)
        return self.passed.is_set()


class Reach:
    def __init__(self, awake_s: Clock) -> None:
        self._awake_s = awake_s
        self._flip: int | None = None
        self._first: dict[Connection, _Probe] = {}
        self._last: dict[Connection, _Probe] = {}

    async def follow(self, frames: Frames, connections: Iterable[Connection]) -> None:
        """Call this just after they are sent."""
        if frames.flip == self._flip:
            return
        self._flip, self._first, self._last = frames.flip, {}, {}
        for connection in list(connections):
            if frames.pair and connection.seats:
                await self._probe(connection, self._first)

    async def check_again(self, called: set[int]) -> None:
        """At the end of the pair's time. Only somebody who seemed to be there, and has not called, is waited for."""
        for connection, first in list(self._first.items()):
            silent = not called.issuperset(connection.seats or ()) and not connection.closed
            if silent and connection not in self._last and await first.outcome():
                await self._probe(connection, self._last)
        for last in list(self._last.values()):
            await last.outcome()

    @property
    def seats(self) -> list[int]:
        return [
            seat
            for connection, first in self._first.items()
            if first.passed.is_set() and self._last.get(connection, first).passed.is_set() and not connection.closed
            for seat in connection.seats or ()
        ]

    async def _probe(self, connection: Connection, probes: dict[Connection, _Probe]) -> None:
        probes[connection] = probe = _Probe(connection, self._awake_s)
        await connection.ping(probe.answered)
