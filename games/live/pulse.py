"""Notices when this process's event loop does not run: a collection, a busy thread, a frozen machine."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

# Seconds, in step with the event loop's timers.
Clock: TypeAlias = Callable[[], float]

BEAT_S = 0.02
# A calm loop is a few milliseconds late now and then, and every allowance has a margin for that.
LATE_S = 0.015


class Pulse:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._felt_at_s = clock()
        self._lost_s = 0.0

    def beat(self) -> None:
        self.lost_s()
        asyncio.get_running_loop().call_later(BEAT_S, self.beat)

    def lost_s(self) -> float:
        """All the time lost so far. It looks for itself, since after a stall a socket may be read before the beat."""
        now_s = self._clock()
        if (late_s := now_s - self._felt_at_s - BEAT_S) > LATE_S:
            self._lost_s += late_s
        self._felt_at_s = now_s
        return self._lost_s

    def awake_s(self) -> float:
        """The clock for judging somebody else's silence: it stands still while we are not listening."""
        return self._clock() - self.lost_s()
