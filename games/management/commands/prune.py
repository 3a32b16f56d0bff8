from typing import Any

from django.core.management import BaseCommand
from django.db import connection, transaction

from games.management.migrating import is_behind, migrate
from games.models import Picture, StoredDeck
from games.services.retention import lots, pruning


class Command(BaseCommand):
    help = "Removes stale rooms, idle guests, expired sessions, unplayed matches, and all that is past keep_days."

    def handle(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            self.stdout.write("The database is empty, so there is nothing to remove.")
            return
        if is_behind():
            migrate()
        _, unused, _ = lots.erase_all(pruning.unused_classes()).values()
        if unused:
            self.stdout.write(f"Unused classes removed: {unused}")
        if invitations := lots.erase(pruning.old_invitations()):
            self.stdout.write(f"Old invitations removed: {invitations}")
        # Rooms go first, since a seat in one keeps its guest.
        for lot in (pruning.stale_rooms(), pruning.idle_guests(), pruning.expired_sessions()):
            self.stdout.write(f"{lot.label} removed: {lots.erase(lot)}")
        if unplayed := lots.erase(pruning.unplayed_matches()):
            self.stdout.write(f"Unplayed matches removed: {unplayed}")
        for what, count in pruning.follow_settings().items():
            self.stdout.write(f"{what} erased: {count}")
        with transaction.atomic():
            StoredDeck.objects.drop_unused()
        with transaction.atomic():
            Picture.objects.drop_unused()
