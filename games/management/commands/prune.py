from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from games.services.classes import roll
from games.services.people import pruning


class Command(BaseCommand):
    help = "Removes stale waiting rooms, idle guests, expired sessions and matches in which no person played."

    def handle(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            self.stdout.write("The database is empty, so there is nothing to remove.")
            return
        for classroom in (unused := list(roll.never_started())):
            roll.erase(classroom)
        if unused:
            self.stdout.write(f"Unused classes removed: {len(unused)}")
        # Rooms go first, since a seat in one keeps its guest.
        for what, rows in [
            ("Stale waiting rooms", pruning.stale_rooms()),
            ("Idle guests", pruning.idle_guests()),
            ("Expired sessions", pruning.expired_sessions()),
        ]:
            self.stdout.write(f"{what} removed: {pruning.delete_in_batches(rows)}")
        # One at a time, since each has thousands of events.
        if unplayed := pruning.delete_in_batches(pruning.unplayed_matches(), 1):
            self.stdout.write(f"Unplayed matches removed: {unplayed}")
