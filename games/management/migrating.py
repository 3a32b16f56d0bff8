"""Commands bring the database up to date themselves, so that nobody has to remember to."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection

MIGRATION_LOCK = int.from_bytes(b"snap")


def migrate() -> None:
    """Bring the database up to date. Of several processes that start together, one does it while the others wait."""
    try:
        with _alone():
            call_command("migrate", interactive=False, verbosity=0)
    except (Error, connection.Database.Error) as error:  # type: ignore[attr-defined]
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database (DATABASE_URL, or SQLite in SNAP_DATA_DIR): {cause}") from error
    finally:
        connection.close()


@contextmanager
def _alone() -> Iterator[None]:
    # A connection outside the pool: it reports why it failed, where the pool would only time out.
    driver = connection.Database  # type: ignore[attr-defined]
    if connection.vendor == "postgresql":
        with driver.connect(**connection.get_connection_params(), autocommit=True) as lock:
            lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        lock = driver.connect(settings.SNAP_DATA_DIR / "migrations.lock", timeout=600)
        try:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        finally:
            lock.close()
