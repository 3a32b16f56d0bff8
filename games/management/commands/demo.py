from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse

from games.management.migrating import migrate
from games.services.matches import archive
from games.variants import PRESETS

MATCHES = [("classic", 2), ("quick", 12), ("quick", 6), ("junior_pile", 2), ("one_pile", 3), ("quick", 4)]


class Command(BaseCommand):
    help = "Adds a few simulated matches, marked as such, so that a new site has replays to watch."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, help="the same seed gives the same matches")

    def handle(self, *args: Any, seed: int | None, **given: Any) -> None:
        migrate()
        random = Random(seed)
        for preset, size in MATCHES:
            match = archive.add_simulated(PRESETS[preset], size, random)
            self.stdout.write(f"{preset:11} {size:2} bots  {reverse('replay', args=[match.code])}")
