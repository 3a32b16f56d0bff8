import sqlite3
from argparse import ArgumentParser
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection
from django.utils import timezone

from games.services.common import site
from games.services.common.refusals import Refused
from games.services.storage import backups


class Command(BaseCommand):
    help = "Copies the SQLite database and the secret key into one file. Matches may go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a new file, or a folder (default: backups/ in the data folder)"
        )
        parser.add_argument("--record", action="store_true", help="copy nothing: note a backup made by other means")

    def handle(self, *args: Any, file: Path | None, record: bool, **_: Any) -> None:
        if record:
            if file:
                raise CommandError("--record copies nothing, so it takes no file.")
            if problem := _record():
                raise CommandError(problem)
            return
        if connection.vendor != "sqlite":
            raise CommandError(
                'This copies SQLite only. For PostgreSQL: pg_dump --format=custom --file=FILE "$DATABASE_URL"'
                " && snapsite backup --record. Keep the secret key with it: SNAP_SECRET_KEY, or else "
                f"{settings.SNAP_DATA_DIR / backups.KEY_FILE}"
            )
        if not backups.database_file().exists():
            raise CommandError(f"There is no database at {connection.settings_dict['NAME']}. Is SNAP_DATA_DIR right?")
        if file is None or file.is_dir():
            file = (file or backups.own_folder()) / f"snap-{_now():%Y%m%d-%H%M%S}.sqlite3"
        if file.exists():
            raise CommandError(f"{file} exists already, and a backup never overwrites one.")
        try:
            backups.write(file)
        except Refused as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(str(file))
        with closing(sqlite3.connect(file)) as copy:
            if not backups.fits(settings.SECRET_KEY, copy):
                self.stderr.write(
                    "The secret key in this backup is not the one that the site last used. If the server has a "
                    "SNAP_SECRET_KEY, give this command the same."
                )
        if problem := _record():
            self.stderr.write(f"The backup is whole. {problem}")


def _now() -> datetime:
    # The tables may be those of an earlier release.
    with suppress(Error):
        return site.local(timezone.now())
    return timezone.localtime()


def _record() -> str:
    """It does not migrate: the backup before an upgrade must leave the database as it is."""
    try:
        site.record_backup()
    except Error as error:
        return f"It cannot be noted for the admin: {str(error).splitlines()[0]}"
    return ""
