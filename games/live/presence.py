"""Who is connected to a match. Each process reports its own sockets, and a report that is not renewed lapses."""

import time
from typing import NamedTuple

from games.live.bus import Message

REPORT_EVERY_S = 2.0
LAPSE_S = 4.5


class Report(NamedTuple):
    # By player: the largest allowance among their sockets.
    allowances: dict[int, int]
    watchers: int

    def message(self, origin: str) -> Message:
        # Pairs, because Redis's serializer takes no integer keys.
        return {"type": "presence", "from": origin, "players": list(self.allowances.items()), "watchers": self.watchers}


class Presence:
    def __init__(self) -> None:
        self.allowances: dict[int, int] = {}
        self.watchers = 0
        self._reports: dict[str, Report] = {}
        self._heard_at: dict[str, float] = {}

    @property
    def anybody(self) -> bool:
        return bool(self.allowances or self.watchers)

    def knows(self, origin: str) -> bool:
        return origin in self._reports

    def hear(self, message: Message) -> bool:
        """Take in a report, and say whether it changed anything."""
        origin, report = message["from"], Report(dict(message["players"]), message["watchers"])
        self._heard_at[origin] = time.monotonic()
        if self._reports.get(origin) == report:
            return False
        self._reports[origin] = report
        self._add_up()
        return True

    def lapse(self) -> bool:
        """Forget the processes that have fallen silent, and say whether there were any."""
        cutoff = time.monotonic() - LAPSE_S
        silent = [origin for origin, heard_at in self._heard_at.items() if heard_at < cutoff]
        for origin in silent:
            del self._reports[origin], self._heard_at[origin]
            self._add_up()
        return bool(silent)

    def _add_up(self) -> None:
        self.watchers = sum(report.watchers for report in self._reports.values())
        self.allowances = {}
        for report in self._reports.values():
            for player, allowance_ms in report.allowances.items():
                self.allowances[player] = max(allowance_ms, self.allowances.get(player, 0))
