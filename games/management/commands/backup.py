import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection
from django.utils import timezone

from games.services import site


class Command(BaseCommand):
    help = "Makes a consistent copy of the SQLite database. Matches may go on meanwhile."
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
                " && snapsite backup --record"
            )
        if not Path(connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database at {connection.settings_dict['NAME']}. Is SNAP_DATA_DIR right?")
        if file is None or file.is_dir():
            file = (file or settings.SNAP_DATA_DIR / "backups") / f"snap-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        if file.exists():
            raise CommandError(f"{file} exists already, and a backup never overwrites one.")
        draft = file.with_name(f"{file.name}.{os.getpid()}.partial")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            # It holds password hashes and sessions.
            draft.touch(mode=0o600)
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
            draft.rename(file)
        except (OSError, Error) as error:
            if draft.exists():
                draft.unlink()
            raise CommandError(f"Cannot write {file}: {error}") from error
        self.stdout.write(str(file))
        if problem := _record():
            self.stderr.write(f"The backup is whole. {problem}")


def _record() -> str:
    """It does not migrate: the backup before an upgrade must leave the database as it is."""
    try:
        site.record_backup()
    except Error as error:
        return f"It cannot be noted for the admin: {str(error).splitlines()[0]}"
    return ""
