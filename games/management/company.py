"""Without Redis, processes cannot hear each other: one would host a match and never get the other's calls.

So each holds a lock on its database for as long as it lives: a shared one with Redis, and otherwise the only one. The
system lets go of it when the process dies, so a restart after a crash need not wait. A restore takes the same lock.
"""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.migrating import lock_holder
from games.services.storage.backups import database_file

SERVING_LOCK = int.from_bytes(b"serve")
# PostgreSQL takes a moment to notice that a process has been killed.
GRACE_S = 1.5


class Company:
    def __init__(self) -> None:
        self._holder: Any = None

    def join(self) -> None:
        give_up_at_s = time.monotonic() + GRACE_S
        while not self._lock():
            if time.monotonic() > give_up_at_s:
                raise CommandError(
                    "Another Snap is serving this database. Stop it, or give both the same REDIS_URL: without that, "
                    "players on one could not play with those on the other."
                )
            time.sleep(0.1)

    def stay(self) -> None:
        """A restart of PostgreSQL drops the lock."""
        driver = connection.Database  # type: ignore[attr-defined]
        if connection.vendor == "postgresql":
            with suppress(driver.Error):
                self._holder.execute("SELECT 1")
                return
            with suppress(driver.Error):
                self._lock()

    def _lock(self) -> bool:
        locked = self._lock_postgresql() if connection.vendor == "postgresql" else self._lock_file()
        if not locked:
            self._holder.close()
        return locked

    def _lock_postgresql(self) -> bool:
        self._holder = lock_holder()
        function = "pg_try_advisory_xact_lock_shared" if settings.REDIS_URL else "pg_try_advisory_xact_lock"
        return bool(self._holder.execute(f"SELECT {function}(%s)", [SERVING_LOCK]).fetchone()[0])

    def _lock_file(self) -> bool:
        self._holder = _open_lock_file()
        return _try_to_lock(self._holder, fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX)


@contextmanager
def nobody_serving(refusal: str) -> Iterator[None]:
    """On SQLite. No server can start meanwhile."""
    with _open_lock_file() as holder:
        if not _try_to_lock(holder, fcntl.LOCK_EX):
            raise CommandError(refusal)
        yield


def _open_lock_file() -> IO[str]:
    return Path(f"{database_file()}-serve.lock").open("a")


def _try_to_lock(holder: IO[str], how: int) -> bool:
    try:
        fcntl.flock(holder, fcntl.LOCK_NB | how)
    except BlockingIOError:
        return False
    return True
