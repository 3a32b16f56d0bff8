"""What a socket's pings show of its network.

A socket keeps its order, and a device answers a ping at once. So a pong is held up by whatever holds up the card before
it, or the call before it, and a pong that comes ahead of a call shows that the press had not been made yet.

Time in which this process stood still counts against no network, so all this is on the clock that leaves it out.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from games.engine.lag import RoundTrips
from games.live.pulse import Clock

# Each of these is beyond the usual round trip. A ping that is out for so long is stuck behind something:
OVERDUE_S = 0.02
# A pong that comes so late shows a hiccup that the allowance might not cover:
HICCUP_S = 0.05
# And after so long, nobody waits any more:
PATIENCE_S = 1.2

HICCUP_REMEMBERED_S = 60
# Of links that hiccup on one packet in eight, over nine in ten have shown it by then.
PONGS_TO_TRUST = 20


@dataclass
class Ping:
    sent_s: float
    # Of the usual round trip. Only pings that are far apart are, or one hiccup would fill the sample.
    is_sample: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    # By how much its pong took longer than usual.
    late_s: float = inf

    @property
    def came_through(self) -> bool:
        return self.late_s <= PATIENCE_S


class Line:
    def __init__(self, awake_s: Clock) -> None:
        self.round_trips = RoundTrips()
        self._awake_s = awake_s
        # Oldest first.
        self._unanswered: dict[int, Ping] = {}
        self._last_answered = Ping(awake_s(), late_s=0)
        self.heard_at_s = awake_s()
        self._hiccup_at_s = -inf
        self._pongs = 0

    def sent(self, n: int, *, is_sample: bool) -> Ping:
        self._unanswered[n] = ping = Ping(self._awake_s(), is_sample)
        return ping

    def answered(self, n: int) -> Ping | None:
        """A pong answers the earlier pings too."""
        if n not in self._unanswered:
            return None
        while n in self._unanswered:
            self._last_answered = ping = self._unanswered.pop(next(iter(self._unanswered)))
            ping.late_s = self._overdue_s(ping)
            ping.answered.set()
        self.heard_at_s, self._pongs = self._awake_s(), self._pongs + 1
        if self.round_trips and ping.late_s > HICCUP_S:
            self._hiccup_at_s = self.heard_at_s
        if ping.is_sample:
            self.round_trips.add(round((self.heard_at_s - ping.sent_s) * 1000))
        return ping

    @property
    def is_uneven(self) -> bool:
        return self._awake_s() - self._hiccup_at_s < HICCUP_REMEMBERED_S

    @property
    def is_trusted(self) -> bool:
        return self._pongs >= PONGS_TO_TRUST and not self.is_uneven

    @property
    def stuck_for_s(self) -> float:
        """By how much its oldest ping is overdue."""
        return next((self._overdue_s(ping) for ping in self._unanswered.values()), -inf)

    def held_up_s(self) -> float:
        """For how long a message that has just come may have been stuck on its way."""
        last = self._last_answered
        came_with_a_late_pong = last.late_s > OVERDUE_S and self._awake_s() - self.heard_at_s < OVERDUE_S
        return max(0, self._overdue_s(last)) if came_with_a_late_pong or self.stuck_for_s > OVERDUE_S else 0

    def newest_due(self) -> Ping:
        """Of the pings that should be back by now."""
        due = [ping for ping in self._unanswered.values() if self._overdue_s(ping) >= 0]
        return due[-1] if due else self._last_answered

    async def wait_for(self, ping: Ping) -> bool:
        """Says whether it came through. A network that has died is waited for only once."""
        while not ping.answered.is_set() and (left_s := PATIENCE_S - self.stuck_for_s) > 0.001:
            with suppress(TimeoutError):
                await asyncio.wait_for(ping.answered.wait(), left_s)
        return ping.came_through

    def _overdue_s(self, ping: Ping) -> float:
        return self._awake_s() - ping.sent_s - (self.round_trips.typical_ms or 0) / 1000
