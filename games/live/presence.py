"""Who is connected to a match. Each process reports its own sockets, and a report that is not renewed lapses."""

from games.live.bus_messages import Report
from games.live.pulse import Clock

REPORT_EVERY_S = 2.0
LAPSE_S = 4.5


class Presence:
    def __init__(self, clock: Clock) -> None:
        # By player: the largest allowance among their sockets.
        self.allowances: dict[int, int] = {}
        self.watchers = 0
        # By origin.
        self.reports: dict[str, Report] = {}
        self._heard_at_s: dict[str, float] = {}
        self._clock = clock

    @property
    def anybody(self) -> bool:
        return bool(self.allowances or self.watchers)

    @property
    def people_watching(self) -> int:
        return self.watchers - sum(report.screens for report in self.reports.values())

    @property
    def audience(self) -> list[str]:
        """The processes that have a room."""
        return list(self.reports)

    def hear(self, report: Report) -> bool:
        """Take in a report, and say whether it changed anything."""
        self._heard_at_s[report.origin] = self._clock()
        if self.reports.get(report.origin) == report:
            return False
        self.reports[report.origin] = report
        self._add_up()
        return True

    def lapse(self) -> bool:
        """Forget the processes that have fallen silent, and say whether there were any."""
        cutoff_s = self._clock() - LAPSE_S
        silent = [origin for origin, heard_at_s in self._heard_at_s.items() if heard_at_s < cutoff_s]
        for origin in silent:
            del self.reports[origin], self._heard_at_s[origin]
            self._add_up()
        return bool(silent)

    def _add_up(self) -> None:
        self.watchers = sum(report.watchers for report in self.reports.values())
        # Sorted, so that a player's largest comes last.
        self.allowances = dict(sorted(player for report in self.reports.values() for player in report.players))
