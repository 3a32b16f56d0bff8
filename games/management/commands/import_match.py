from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from games.management.logs import FILE_HELP, verified_log
from games.management.migrating import migrate
from games.models import Match
from games.services.common import site
from games.services.matches import archive
from games.services.retention import renaming


class Command(BaseCommand):
    help = "Verifies a log and stores it as a match of nobody's. The last word printed is its code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        log = verified_log(file)
        migrate()
        with transaction.atomic():
            match = archive.add_imported(log)
            if not site.read().typed_names:
                renaming.rename_seats(Match.objects.filter(pk=match.pk))
        self.stdout.write(f"Imported {len(log.events)} events of {len(log.players)} players as {match.code}")
