"""When a change in the number of watchers is, by itself, worth sending everybody the room again."""

from games.live.pulse import Clock

# People come in crowds, and one message can tell of them all.
SETTLE_S = 1
# For the whole room, so the larger the crowd or its deck, the less often it is counted.
BYTES_A_SECOND = 20_000


class Headcount:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The numbers that the sockets have been told. A newcomer gets that of the moment.
        self._told: set[int] = set()
        self._latest = 0
        self._settled_at_s = self._paid_off_at_s = 0.0

    def is_news(self, watchers: int) -> bool:
        if watchers != self._latest:
            self._latest, self._settled_at_s = watchers, self._clock() + SETTLE_S
        return bool(self._told - {watchers}) and self._clock() >= max(self._settled_at_s, self._paid_off_at_s)

    def note_told_one(self, watchers: int) -> None:
        self._told.add(watchers)

    def note_told_all(self, watchers: int, cost_bytes: int) -> None:
        self._told = {watchers}
        if cost_bytes:
            self._paid_off_at_s = self._clock() + cost_bytes / BYTES_A_SECOND
