"""A room's part in keeping races fair: it times its sockets' calls, and tells the host when it has read them all."""

import asyncio
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from games.live.bus_messages import Answer, Call, Frames, Question
from games.live.sockets.connection import Connection
from games.live.sockets.looks import Looks
from games.live.stopwatch import Stopwatch
from games.live.workplace import Workplace
from games.services.common.notices import match_group

# What has reached a socket by now takes three turns of the event loop to become a call: polled, queued, consumed.
TURNS_TO_READ = 4


class Timekeeper:
    def __init__(self, code: str, workplace: Workplace) -> None:
        self._group, self._bus, self._stopwatch = match_group(code), workplace.bus, Stopwatch(workplace)
        self.looks = Looks()
        self._flip = 0
        self._witnesses: list[int] = []
        # Each seat's first call on the newest card, and on the one before.
        self._calls: dict[tuple[int, int], Call] = {}
        self._answering: asyncio.Task[None] | None = None

    def follow(self, frames: Frames, seats: Iterable[int]) -> None:
        """Call this just before they are sent to these seats."""
        if frames.flip is None or frames.resumes:
            self._calls, self._witnesses = {}, []
        if self._stopwatch.follow(frames):
            self._calls = {key: call for key, call in self._calls.items() if call.flip == self._flip}
            self._flip, self._witnesses = frames.flip or 0, list(seats)

    def time(self, call: Call, connection: Connection) -> Call:
        hiccups_s = self.looks.hiccups_s(connection, call.flip)
        observed_ms = self._stopwatch.observe(call, connection.round_trips.typical_ms or 0, hiccups_s)
        if observed_ms is None or not call.flip:
            return replace(call, observed_ms=observed_ms)
        call = replace(call, observed_ms=max([observed_ms, *self._behind_neighbours(call)]))
        self._calls.setdefault((call.seat, call.flip), call)
        self.looks.note_call(call.seat, call.flip)
        return call

    def _behind_neighbours(self, call: Call) -> Iterable[int]:
        """A device that was charged for a delay is charged as much for its later presses, so they keep their gaps."""
        for other in self._calls.values():
            if (other.sender, other.flip) == (call.sender, call.flip) and other.claimed_ms <= call.claimed_ms:
                yield (other.observed_ms or 0) + call.claimed_ms - other.claimed_ms

    def answer(self, question: Question) -> None:
        self._stop_answering()
        self._answering = asyncio.create_task(self._answer(question))

    def stop(self) -> None:
        self._stop_answering()
        self.looks.stop()

    def _stop_answering(self) -> None:
        if self._answering:
            self._answering.cancel()

    async def _answer(self, question: Question) -> None:
        while True:
            left_s = self._stopwatch.left_s(question.flip, question.spent_ms)
            await asyncio.sleep(left_s)
            for _ in range(TURNS_TO_READ):
                await asyncio.sleep(0)
            # The card may turn out to have left later than it seemed.
            if self._stopwatch.left_s(question.flip, question.spent_ms) < 0.001:
                break
        await self.looks.wait_out(question, partial(self._stopwatch.left_s, question.flip, question.spent_ms))
        witnesses, reached = (self._witnesses, self.looks.reached) if question.flip == self._flip else ([], [])
        answer = Answer(self._bus.origin, question.number, list(self._calls.values()), witnesses, reached)
        await self._bus.post(self._group, answer, to=[question.origin])
