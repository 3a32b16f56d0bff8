import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.log import dump
from games.management.migrating import migrate
from games.models import Match
from games.services.common.refusals import Refused
from games.services.matches import archive


class Command(BaseCommand):
    help = "Prints the log of a match that has ended."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", metavar="CODE")

    def handle(self, *args: Any, code: str, **given: Any) -> None:
        migrate()
        match = Match.objects.with_code(code).first()
        if match is None:
            raise CommandError(f"There is no match with the code {code}.")
        try:
            log = archive.finished_log(match)
        except Refused as refusal:
            raise CommandError(refusal.message) from refusal
        # As bytes, since a log is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(dump(log))
        sys.stdout.buffer.flush()
