from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from games.management.migrating import migrate
from games.models import SiteSettings
from games.services.people import erasing, pruning


class Command(BaseCommand):
    help = "Removes stale rooms, idle guests, expired sessions, unplayed matches, and all that is past keep_days."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (tables := connection.introspection.table_names()):
            self.stdout.write("The database is empty, so there is nothing to remove.")
            return
        if SiteSettings._meta.db_table not in tables:
            migrate()
        # Rooms go first, since a seat in one keeps its guest.
        for what, rows in [
            ("Stale waiting rooms", pruning.stale_rooms()),
            ("Idle guests", pruning.idle_guests()),
            ("Expired sessions", pruning.expired_sessions()),
        ]:
            self.stdout.write(f"{what} removed: {pruning.delete_in_batches(rows)}")
        if unplayed := pruning.erase(erasing.matches(pruning.unplayed_matches())):
            self.stdout.write(f"Unplayed matches removed: {unplayed}")
        for what, count in pruning.follow_settings().items():
            self.stdout.write(f"{what} erased: {count}")
