"""A match's clock: the host's monotonic clock, less all the time that must not count against anybody."""

from games.live.pulse import Clock

# How long a stall may last before it stops using up the match's time limit.
STALL_MS = 1000


class MatchClock:
    """Starts at `at_ms`, standing still. It never runs back, and stops by itself when its host is long overdue."""

    def __init__(self, at_ms: int, clock: Clock) -> None:
        self._clock = clock
        # It grows by the time that the clock stands still.
        self.zero_ms = self._real_ms() - at_ms
        self._ceiling_ms = at_ms

    def now(self) -> int:
        return min(self._real_ms() - self.zero_ms, self._ceiling_ms)

    def stop_at(self, at_ms: int) -> None:
        self._ceiling_ms = at_ms

    def run(self, due_ms: int | None = None) -> None:
        """Go on from where it stands. The host means to be back by `due_ms`, or else at once."""
        now = self.now()
        self.skip_to(now)
        if due_ms is not None:
            self._ceiling_ms = max(now, due_ms + STALL_MS)

    def skip_to(self, at_ms: int) -> None:
        self.zero_ms, self._ceiling_ms = self._real_ms() - at_ms, at_ms + STALL_MS

    def _real_ms(self) -> int:
        return round(self._clock() * 1000)
