from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.management.logs import FILE_HELP, verified_log
from games.management.migrating import migrate
from games.services.matches import archive


class Command(BaseCommand):
    help = "Verifies a log and stores it as a match of nobody's. The last word printed is its code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        log = verified_log(file)
        migrate()
        match = archive.add_imported(log)
        self.stdout.write(f"Imported {len(log.events)} events of {len(log.players)} players as {match.code}")
