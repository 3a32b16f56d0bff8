from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.engine.events import Ended
from games.management.logs import FILE_HELP, verified_log


class Command(BaseCommand):
    help = "Checks that a log is a legal, complete match. If it is not, names the first bad event and exits with 1."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, file: str, **given: Any) -> None:
        log = verified_log(file)
        ended = log.events[-1]
        assert isinstance(ended, Ended)
        self.stdout.write(
            f"A legal, complete match: {len(log.players)} players, {len(log.events)} events, "
            f"ended by {ended.reason}. Winning seats: {', '.join(map(str, ended.winners)) or 'none'}."
        )
