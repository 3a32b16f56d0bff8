"""How much of a call's delay is put down to its connection."""

from collections import deque
from statistics import median_low

MAX_ALLOWANCE_MS = 500
# Painting and a touch screen take time even on a perfect network; jitter earns the rest.
MIN_MARGIN_MS = 60
MAX_MARGIN_MS = 100


class RoundTrips:
    """One connection's recent round trips. The median keeps one slow pong from buying a large allowance."""

    def __init__(self) -> None:
        self._samples: deque[int] = deque(maxlen=5)
        self.typical_ms: int | None = None
        self.allowance_ms = MIN_MARGIN_MS

    def __len__(self) -> int:
        return len(self._samples)

    def add(self, round_trip_ms: int) -> None:
        self._samples.append(round_trip_ms)
        self.typical_ms = median_low(self._samples)
        jitter_ms = max(self._samples) - self.typical_ms
        self.allowance_ms = min(MAX_ALLOWANCE_MS, self.typical_ms + min(MAX_MARGIN_MS, MIN_MARGIN_MS + jitter_ms))

    @property
    def too_far(self) -> bool:
        return self.typical_ms is not None and self.typical_ms > self.allowance_ms


def credit(claimed_ms: int, observed_ms: int, allowance_ms: int) -> int:
    return max(0, observed_ms - allowance_ms, min(claimed_ms, observed_ms))
