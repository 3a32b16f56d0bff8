"""A room's part in keeping races fair: it times its sockets' calls, and tells the host when it has read them all."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from games.live.bus_messages import Answer, Call, Frames, Question
from games.live.sockets.reach import Reach
from games.live.stopwatch import Stopwatch
from games.live.workplace import Workplace
from games.services.common.notices import match_group

# What has reached a socket by now takes three turns of the event loop to become a call: polled, queued, consumed.
TURNS_TO_READ = 4


class Timekeeper:
    def __init__(self, code: str, workplace: Workplace, reach: Reach) -> None:
        self._group, self._bus, self._stopwatch = match_group(code), workplace.bus, Stopwatch(workplace)
        self._reach = reach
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

    def time(self, call: Call, round_trip_ms: int) -> Call:
        call = replace(call, observed_ms=self._stopwatch.observe(call, round_trip_ms))
        if call.flip and call.observed_ms is not None:
            self._calls.setdefault((call.seat, call.flip), call)
        return call

    def answer(self, question: Question) -> None:
        self.stop()
        self._answering = asyncio.create_task(self._answer(question))

    def stop(self) -> None:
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
        if question.last_chance:
            await self._reach.check_again({seat for seat, flip in self._calls if flip == question.flip})
        witnesses, reached = (self._witnesses, self._reach.seats) if question.flip == self._flip else ([], [])
        answer = Answer(self._bus.origin, question.number, list(self._calls.values()), witnesses, reached)
        await self._bus.post(self._group, answer, to=[question.origin])
