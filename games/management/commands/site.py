import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.management.migrating import migrate
from games.services.common import site
from games.services.retention import pruning
from games.web.site.settings_form import SiteForm, as_text


class Command(BaseCommand):
    help = "Prints the site's settings, or changes them. A running server follows within seconds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = ", ".join(SiteForm.base_fields)
        parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help=f"repeatable: {names}")
        parser.add_argument("--dry-run", action="store_true", help="say what would be erased, and change nothing")
        parser.add_argument("--yes", action="store_true", help="do not ask before erasing")

    def handle(self, *args: Any, dry_run: bool, yes: bool, **options: Any) -> None:
        given = _given(options["set"])
        migrate()
        form = SiteForm(as_text(site.read()) | given)
        if not form.is_valid():
            causes = " ".join(f"--set {name}: {errors[0]}" for name, errors in form.errors.items())
            raise CommandError(f"{causes} Nothing was changed.")
        values = form.values(list(given))
        losses = pruning.losses(values)
        must_ask = not (yes or dry_run) and any(count for counts in losses.values() for count in counts.values())
        if must_ask:
            self._list(losses)
            self._ask()
        if values and not dry_run:
            site.change(**values)
            pruning.replace_typed_names()
        for name, value in form.cleaned_data.items():
            self.stdout.write(f"{name}={value}")
        if not must_ask:
            self._list(losses)
        if dry_run:
            self.stdout.write("\nThis was a dry run. Nothing was changed.")
        elif values.get("keep_days"):
            self.stdout.write("\nA running server starts on that now. Otherwise `prune` or the next `serve` does.")

    def _list(self, losses: dict[str, dict[str, int]]) -> None:
        for heading, counts in losses.items():
            self.stdout.write(f"\n{heading}:")
            for label, count in counts.items():
                self.stdout.write(f"  {label}: {count}")

    def _ask(self) -> None:
        if not (sys.stdin and sys.stdin.isatty()):
            raise CommandError(
                "This would erase data, and there is no terminal to ask. Nothing was changed. Add --yes."
            )
        try:
            answer = input("\nThis cannot be undone, except from a backup. Go on? [y/N] ")
        except (EOFError, KeyboardInterrupt):
            answer = ""
        if answer.strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was changed.")


def _given(assignments: list[str]) -> dict[str, str]:
    given = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if name not in SiteForm.base_fields:
            raise CommandError(f"--set: there is no setting {name!r}. There are: {', '.join(SiteForm.base_fields)}.")
        if not equals:
            raise CommandError(f"--set {name}: it needs a value, as in --set {name}=VALUE.")
        given[name] = value
    return given
