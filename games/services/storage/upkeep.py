"""What a server does for the database itself."""

import fcntl
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.db import connection


class _Checkpointer:
    """SQLite before 3.51.3 can corrupt a database when a commit meets a checkpoint of a log that is already wholly
    checkpointed: see "The WAL-Reset Bug" in sqlite.org/wal.html. So there is one checkpointer for all processes, and
    after a whole checkpoint it waits for a commit.
    """

    def __init__(self, database: str) -> None:
        self._lock = Path(f"{database}-checkpoint.lock").open("a")  # noqa: SIM115
        self._whole_at: tuple[object, int] | None = None

    def run(self) -> None:
        fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if (version := self._version()) == self._whole_at:
            return
        # On a new connection, the log may be whole for all that we know.
        if self._whole_at is None or self._whole_at[0] is not version[0]:
            self._whole_at = version
            return
        with connection.cursor() as cursor:
            busy, frames, moved = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if not busy and moved == frames:
            self._whole_at = self._version()

    def _version(self) -> tuple[object, int]:
        """Changes with each commit on another connection."""
        with connection.cursor() as cursor:
            return connection.connection, cursor.execute("PRAGMA data_version").fetchone()[0]


_checkpointer_of = cache(_Checkpointer)


def checkpoint() -> None:
    """Move SQLite's write-ahead log into its file and sync it, without making any commit wait."""
    if connection.vendor == "sqlite":
        with suppress(BlockingIOError):
            _checkpointer_of(connection.settings_dict["NAME"]).run()


def size_in_bytes() -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def drop_idle_connections() -> None:
    """When one of PostgreSQL's connections has died, the others have too, and each would fail a page in turn."""
    if pool := getattr(connection, "pool", None):
        pool.drain()
