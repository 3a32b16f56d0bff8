from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from games.engine import log
from games.engine.cards import MAX_PLAYERS
from games.engine.events import Ended
from games.engine.options import BaseOptions
from games.engine.results import results
from games.engine.simulation import SIMULATED_LEVELS, bot_entrants, simulate
from games.variants import CHOICES
from games.web.matches.forms import NewMatchForm


class Command(BaseCommand):
    help = "Plays bots against each other on a virtual clock, through the real referee."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=4)
        parser.add_argument("--matches", type=int, default=25)
        parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same events")
        parser.add_argument("--mode", choices=list(CHOICES["mode"].labels))
        parser.add_argument("--levels", help=f"go round the seats, with commas between: {', '.join(SIMULATED_LEVELS)}")
        parser.add_argument("--set", action="append", default=[], metavar="FIELD=VALUE", help="a field of /m/new/")
        parser.add_argument("--out", type=Path, metavar="DIR", help="write one log for each match here")

    def handle(self, *args: Any, players: int, matches: int, seed: int, out: Path | None, **given: Any) -> None:
        if not 1 <= players <= MAX_PLAYERS:
            raise CommandError(f"--players must be from 2 to {MAX_PLAYERS}, or 1 in One pile.")
        if matches < 1:
            raise CommandError("--matches must be 1 or more.")
        fields = _match_fields(players, given["mode"], given["set"])
        names = [name.strip() for name in (given["levels"] or fields["bot_level"]).split(",")]
        if unknown := [name for name in names if name not in SIMULATED_LEVELS]:
            raise CommandError(
                f"--levels: there is no level '{unknown[0]}'. Choose from {', '.join(SIMULATED_LEVELS)}."
            )
        options: BaseOptions = fields["options"]
        entrants, levels, summary = bot_entrants(players), [SIMULATED_LEVELS[name] for name in names], Summary(players)
        for number in tqdm(range(1, matches + 1), unit="match", disable=None, leave=False):
            played = log.Log(options, entrants, simulate(options, entrants, levels, Random(f"{seed}/{number}")))
            summary.add(played)
            if out:
                _write(out / f"match-{number:0{len(str(matches))}}.json", played)
        self.stdout.write(summary.text([names[seat % len(names)] for seat in range(players)]))


def _match_fields(players: int, mode: str | None, assignments: list[str]) -> dict[str, Any]:
    data = {"seats": str(players), "mode": mode or ""}
    for assignment in assignments:
        field, equals, value = assignment.partition("=")
        if not equals or field not in NewMatchForm.base_fields:
            raise CommandError(
                f"--set {assignment}: expected FIELD=VALUE, with one of {', '.join(NewMatchForm.base_fields)}."
            )
        data[field] = value
    form = NewMatchForm(data)
    try:
        form.full_clean()
    except DatabaseError as error:
        # Only a home-made deck needs one, so this command makes none.
        raise CommandError(f"--set deck: cannot look for that deck in the database: {error}") from error
    if form.errors:
        flags = {"seats": "--players"}
        raise CommandError(
            " ".join(f"{flags.get(name, f'--set {name}')}: {why[0]}" for name, why in form.errors.items())
        )
    return form.cleaned_data


def _write(path: Path, played: log.Log) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(log.dump(played))
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error


class Summary:
    def __init__(self, players: int) -> None:
        self._reasons: Counter[str] = Counter()
        self._flips: list[int] = []
        self._durations_ms: list[int] = []
        self._wins = [0.0] * players
        self._races = [0] * players
        self._mistakes = [0] * players

    def add(self, played: log.Log) -> None:
        ended = played.events[-1]
        assert isinstance(ended, Ended)
        self._reasons[ended.reason] += 1
        self._flips.append(sum(event.type == "flipped" for event in played.events))
        self._durations_ms.append(ended.at_ms)
        for seat, result in enumerate(results(played)):
            self._wins[seat] += (seat in ended.winners) / len(ended.winners)
            self._races[seat] += result.races_won
            self._mistakes[seat] += result.mistakes

    def text(self, levels: list[str]) -> str:
        count, minutes = len(self._flips), median(self._durations_ms) / 60_000
        lines = [
            f"{count} matches; the median took {median(self._flips):.0f} flips and {minutes:.1f} minutes.",
            "Endings: " + ", ".join(f"{reason} {times}" for reason, times in self._reasons.most_common()),
            "seat  level      matches won  races won  mistakes",
        ]
        for seat, level in enumerate(levels):
            share = self._wins[seat] / count
            lines.append(f"{seat:4}  {level:9}  {share:11.1%}  {self._races[seat]:9}  {self._mistakes[seat]:8}")
        return "\n".join(lines)
