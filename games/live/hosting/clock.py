"""A match's clock: the host's monotonic clock, less all the time that must not count against anybody."""

from games.live.workplace import Clock


class MatchClock:
    """Starts at `at_ms`, standing still. It never runs back."""

    def __init__(self, at_ms: int, clock: Clock) -> None:
        self._clock = clock
        self._zero_ms = self._real_ms() - at_ms
        self._ceiling_ms: int | None = at_ms

    def now(self) -> int:
        running_ms = self._real_ms() - self._zero_ms
        return running_ms if self._ceiling_ms is None else min(running_ms, self._ceiling_ms)

    def stop_at(self, at_ms: int) -> None:
        self._ceiling_ms = at_ms

    def run(self) -> None:
        """Go on from where it stands."""
        self.skip_to(self.now())

    def skip_to(self, at_ms: int) -> None:
        self._zero_ms, self._ceiling_ms = self._real_ms() - at_ms, None

    def _real_ms(self) -> int:
        return int(self._clock() * 1000)
