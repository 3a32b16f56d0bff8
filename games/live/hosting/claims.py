"""Which matches a process takes. A match is best hosted where its sockets are, since then nothing goes by Redis."""

from collections.abc import Callable

from games.live.workplace import Workplace
from games.services.storage import leases

# Time for its players' pages to load, and less than the longest countdown leaves.
LEFT_TO_OTHERS_S = 3


class Claims:
    def __init__(self, workplace: Workplace, is_here: Callable[[str], bool]) -> None:
        self._token, self._write, self._clock = workplace.token, workplace.lanes.write, workplace.clock
        self._is_here = is_here
        self._wait_s = LEFT_TO_OTHERS_S if workplace.bus.has_other_processes else 0
        self._free_since_s: dict[str, float] = {}

    async def sweep(self) -> list[str]:
        """Keep what this process has. Returns the matches that it has gained."""
        free, now_s = await self._write(leases.sweep, self._token), self._clock()
        self._free_since_s = {code: self._free_since_s.get(code, now_s) for code in free}
        due = [
            code
            for code, stop_reason in free.items()
            if self._is_here(code) or stop_reason or now_s - self._free_since_s[code] >= self._wait_s
        ]
        return await self._write(leases.claim, self._token, *due) if due else []
