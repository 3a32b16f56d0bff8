from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.management import releases
from games.services.common.refusals import Refused
from games.services.storage import backups

COPIES_KEPT = 3


class Command(migrate.Command):
    """Django's own, which every other command calls. It changes no database that is in use, and copies SQLite's."""

    _begun = False

    def handle(self, *args: Any, **options: Any) -> None:
        releases.require_no_newer_database()
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action in ("apply_start", "unapply_start") and not self._begun:
            self._begun = True
            releases.require_no_other_release()
            if connection.vendor == "sqlite":
                self._back_up()
        super().migration_progress_callback(action, migration, fake)

    def _back_up(self) -> None:
        applied = [name for app, name in MigrationRecorder(connection).applied_migrations() if app == "games"]
        if not applied:
            return
        # One for each version of the tables: an upgrade that fails at every restart must not push out the others.
        file = backups.own_folder() / f"before-upgrade-from-{max(applied).partition('_')[0]}.sqlite3"
        try:
            backups.write(file)
        except Refused as error:
            raise CommandError(f"The database is not upgraded without a copy. {error.message}") from error
        others = set(file.parent.glob("before-upgrade-from-*.sqlite3")) - {file}
        for old in sorted(others, key=lambda path: path.stat().st_mtime, reverse=True)[COPIES_KEPT - 1 :]:
            old.unlink()
        # Standard output may be a match's log.
        self.stderr.write(f"Upgrading the database. A copy of it as it was is in {file}", style_func=str)
