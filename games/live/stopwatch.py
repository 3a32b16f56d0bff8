"""Times calls from the moment at which this process showed their card. docs/reference/fairness.md gives the reasons."""

import asyncio
from dataclasses import dataclass

from games.live.bus_messages import Call, Frames
from games.live.pulse import BEAT_S
from games.live.workplace import Workplace

FLIPS_KEPT = 8


@dataclass
class _Showing:
    began_s: float
    # By now it had left for certain.
    sent_s: float
    lost_before_s: float


class Stopwatch:
    def __init__(self, workplace: Workplace) -> None:
        self._clock, self._pulse = workplace.clock, workplace.pulse
        self._showings: dict[int, _Showing] = {}

    def follow(self, frames: Frames) -> bool:
        """Call this just before they are sent. Says whether they start the time of a card, as they do on the page."""
        if frames.flip is None or frames.resumes:
            self._showings.clear()
        if frames.flip is None or frames.flip in self._showings:
            return False
        spent_s = frames.spent_ms / 1000
        began_s = self._clock() - spent_s
        self._showings[frames.flip] = showing = _Showing(began_s, began_s, self._pulse.lost_s())
        if len(self._showings) > FLIPS_KEPT:
            del self._showings[min(self._showings)]

        def note_sent() -> None:
            showing.sent_s = self._clock() - spent_s

        # A timer runs after the next round of writes.
        asyncio.get_running_loop().call_later(0, note_sent)
        return True

    def observe(self, call: Call, round_trip_ms: int, hiccups_s: float = 0) -> int | None:
        """When the call would have arrived but for stalls and hiccups. They leave a span, in which the claim picks."""
        showing = self._showings.get(call.flip)
        if showing is None:
            return None
        latest_s, lost_s = self._clock() - showing.began_s, self._pulse.lost_s() - showing.lost_before_s
        earliest_s = latest_s - hiccups_s - (lost_s + BEAT_S if lost_s else 0)
        return round(1000 * min(latest_s, max(earliest_s, (call.claimed_ms + round_trip_ms) / 1000)))

    def left_s(self, flip: int, spent_ms: int) -> float:
        """How long until that card has been on its way, or showing, for so long."""
        showing = self._showings.get(flip)
        return showing.sent_s + spent_ms / 1000 - self._clock() if showing else 0
