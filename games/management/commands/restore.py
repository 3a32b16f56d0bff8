import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.management.restoring import restore
from games.services.storage.backups import KEY_FILE


class Command(BaseCommand):
    help = "Puts a backup and its secret key in the SQLite database's place, and keeps what was there. Stop Snap first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file made by `backup`")

    def handle(self, *args: Any, file: Path, **_: Any) -> None:
        key_file = settings.SNAP_DATA_DIR / KEY_FILE
        if connection.vendor != "sqlite":
            raise CommandError(
                'This restores SQLite only. For PostgreSQL: pg_restore --clean --if-exists --no-owner --dbname="'
                f'$DATABASE_URL" FILE, with the same SNAP_SECRET_KEY or {key_file} as before.'
            )
        try:
            restored = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from error
        self.stdout.write(f"Restored {file} to {connection.settings_dict['NAME']}. You can start Snap.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is kept. To go back, restore {shlex.quote(str(restored.replaced))}")
        if not restored.key_fits:
            self.stderr.write(
                "This backup lacks its secret key, so everybody is signed out, and guests cannot reach their matches "
                f"and decks. If you have the old data folder's {KEY_FILE}, copy it to {key_file} before you start Snap."
            )
