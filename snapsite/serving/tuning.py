"""Keeps the interpreter from getting in the way of races."""

import gc
import resource
import sys
import time
from collections.abc import Callable
from contextlib import suppress

COLLECT_EVERY_S = 20
LATER_BY_SOCKET_S = 0.6


def tune() -> None:
    # A thread that renders a page keeps the event loop waiting this long each time that the loop has done some I/O.
    sys.setswitchinterval(0.001)
    # Full collections are left to the `Collector`, and need not walk all that was imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 10**9)
    # Each socket is a file, and the usual soft limit is 1,024 or less.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))


class Collector:
    """A full collection stops every table, for longer the more sockets there are. So the more, the rarer."""

    def __init__(self, count_sockets: Callable[[], int]) -> None:
        self._count_sockets = count_sockets
        self._collected_at_s = time.monotonic()

    async def collect_if_due(self) -> None:
        if time.monotonic() - self._collected_at_s > COLLECT_EVERY_S + LATER_BY_SOCKET_S * self._count_sockets():
            gc.collect()
            self._collected_at_s = time.monotonic()
