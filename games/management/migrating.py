"""Commands bring the database up to date themselves, so that nobody has to remember to."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from games.management import releases

MIGRATION_LOCK = int.from_bytes(b"snap")


def migrate() -> None:
    """Bring the database up to date. Of several processes that start together, one does it while the others wait."""
    with explained_faults(), _alone():
        call_command("migrate", interactive=False, verbosity=0)


def is_behind() -> bool:
    releases.require_no_newer_database()
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def explained_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, Error, connection.Database.Error) as error:  # type: ignore[attr-defined]
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database (DATABASE_URL, or SQLite in SNAP_DATA_DIR): {cause}") from error
    finally:
        connection.close()


def lock_holder() -> Any:
    """An open transaction on PostgreSQL. Behind PgBouncer, a lock of the session would outlive this process."""
    # Outside the pool, so it reports why it failed, where the pool would only time out.
    holder = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
    # Without keepalives, the lock of a machine that has lost its power would stay for hours.
    holder.execute(
        "SET LOCAL idle_in_transaction_session_timeout = 0;"
        "SET LOCAL tcp_keepalives_idle = 5; SET LOCAL tcp_keepalives_interval = 1"
    )
    return holder


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with lock_holder() as lock:
            lock.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        lock = sqlite3.connect(settings.SNAP_DATA_DIR / "migrations.lock", timeout=600)
        try:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        finally:
            lock.close()
