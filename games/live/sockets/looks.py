"""Each player's look at the pair that shows: how late it reached them, and whether their call is stuck on its way.

A ping goes right behind the pair, and another when the first call comes in. A link that is not known to be steady is
pinged all through, so that whenever it hiccups, a ping is there to show it. docs/reference/fairness.md has the reasons.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.engine.options import MAX_PACE_MS
from games.live.bus_messages import Frames, Question
from games.live.sockets.connection import Connection
from games.live.sockets.line import HICCUP_S, PATIENCE_S, Ping

# With the time in which a ping becomes overdue, this is about what the allowance covers.
TICK_S = 0.08
MOST_TICKS = round(MAX_PACE_MS / 1000 / TICK_S)


@dataclass
class _Look:
    first: Ping
    # The ping that went once the whole time was up, and what that time was.
    last: Ping | None = None
    last_after_ms = -1


class Looks:
    def __init__(self) -> None:
        self._flip: int | None = None
        self._looks: dict[Connection, _Look] = {}
        # The seats that have called on this flip, or cannot.
        self._done: set[int] = set()
        self._is_raced = False
        self._ticking: asyncio.Task[None] | None = None

    async def follow(self, frames: Frames, connections: Iterable[Connection]) -> None:
        """Call this just after they are sent."""
        if not frames.pair:
            self.stop()
        elif frames.flip != self._flip or frames.resumes:
            self.stop()
            self._flip, self._done, self._is_raced = frames.flip, set(frames.out), False
            self._looks = {each: _Look(await each.probe()) for each in list(connections) if each.seats}
            self._ticking = asyncio.create_task(self._tick())
        elif not self._is_raced:
            self._is_raced = True
            await self._probe(each for each in self._silent() if each.line.is_trusted)

    def stop(self) -> None:
        if self._ticking:
            self._ticking.cancel()
        self._flip, self._looks = None, {}

    def note_call(self, seat: int, flip: int) -> None:
        if flip == self._flip:
            self._done.add(seat)

    def hiccups_s(self, connection: Connection, flip: int) -> float:
        """How much of the delay of a call that has just come its pings put down to the network."""
        look = self._looks.get(connection) if flip == self._flip else None
        if look is None or not look.first.came_through:
            return 0
        return max(0, look.first.late_s) + min(PATIENCE_S, connection.line.held_up_s())

    async def wait_out(self, question: Question, left_s: Callable[[], float]) -> None:
        """Until everybody who has not called has had the whole time, and nothing of theirs is stuck."""
        if question.flip == self._flip:
            await asyncio.gather(
                *(self._wait_out(each, self._looks[each], question, left_s) for each in self._silent())
            )

    @property
    def reached(self) -> list[int]:
        """The seats that have had a fair look."""
        fair = (each for each, look in self._looks.items() if (look.last or look.first).came_through)
        return [seat for each in fair if not each.closed for seat in each.seats or ()]

    async def _wait_out(
        self, connection: Connection, look: _Look, question: Question, left_s: Callable[[], float]
    ) -> None:
        line = connection.line
        if not await line.wait_for(look.first):
            return
        if look.first.late_s > HICCUP_S:
            await asyncio.sleep(left_s() + look.first.late_s)
        if not (question.last_chance or line.is_uneven):
            # A new ping would make the race wait for a round trip, on a link that has given no cause.
            look.last = line.newest_due()
        elif look.last_after_ms != question.spent_ms:
            look.last, look.last_after_ms = await connection.probe(), question.spent_ms
        await line.wait_for(look.last or look.first)

    async def _tick(self) -> None:
        for _ in range(MOST_TICKS):
            if all(each.line.is_trusted and self._looks[each].first.answered.is_set() for each in self._silent()):
                return
            await asyncio.sleep(TICK_S)
            await self._probe(each for each in self._silent() if not each.line.is_trusted)

    async def _probe(self, connections: Iterable[Connection]) -> None:
        for each in connections:
            if each.line.stuck_for_s < PATIENCE_S:
                await each.probe()

    def _silent(self) -> list[Connection]:
        return [each for each in self._looks if not each.closed and not self._done.issuperset(each.seats or ())]
