"""Keeps the interpreter from getting in the way of races."""

import asyncio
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
    # Full collections are left to `collect_garbage`, and need not walk all that was imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 10**9)
    # Each socket is a file, and the usual soft limit is 1,024 or less.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))


async def collect_garbage(count_sockets: Callable[[], int]) -> None:
    """A full collection stops every table, for longer the more sockets there are. So the more, the rarer."""
    collected_at = time.monotonic()
    while True:
        await asyncio.sleep(5)
        if time.monotonic() - collected_at > COLLECT_EVERY_S + LATER_BY_SOCKET_S * count_sockets():
            gc.collect()
            collected_at = time.monotonic()
