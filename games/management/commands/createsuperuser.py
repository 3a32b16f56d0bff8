from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError
from django.db import connection

from games.management.migrating import is_behind
from games.services.people import first_run


class Command(createsuperuser.Command):
    """A shell lacks a service's variables, and then finds another database than the site's."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database = f"{connection.display_name} ({connection.settings_dict['NAME']})"
        if not connection.introspection.table_names():
            raise CommandError(
                f"Snap has never run on this database: {database}. Start it first or, if it is running, give this "
                "command the same SNAP_DATA_DIR and DATABASE_URL."
            )
        if options["verbosity"]:
            self.stdout.write(f"Database: {database}")
        super().handle(*args, **options)
        if not is_behind():
            first_run.close()
