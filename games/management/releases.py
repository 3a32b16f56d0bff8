"""Processes of two releases never share a database."""

import time

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import Process

LOOK_EVERY_S = 0.25


def require_no_newer_database() -> None:
    loader = MigrationLoader(connection)
    if unknown := [name for app, name in loader.applied_migrations.keys() - loader.disk_migrations if app == "games"]:
        raise CommandError(
            f"The database is from a newer release of Snap, with the migration {min(unknown)}. "
            "Install that release again, or restore a backup from before it."
        )


def require_no_other_release() -> None:
    """Before the tables change. A process that was killed a moment ago still looks alive, but it reports no more."""
    if Process._meta.db_table not in connection.introspection.table_names():
        return
    reports = Process.objects.alive().values_list("token", "seen_at")
    before = set(reports.all())
    while now := set(reports.all()):
        if now - before:
            raise CommandError(
                "Another release of Snap is running on this database. Stop all its processes, then start this one."
            )
        time.sleep(LOOK_EVERY_S)
