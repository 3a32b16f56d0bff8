import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

ENGLISH_ONLY = ["admin", "migrations", "benchmarks", "scripts", "tests", "node_modules"]


class Command(makemessages.Command):
    help = "Brings every language's .po files up to date with the source. Run it from the top of the repository."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Without line numbers or wrapping, two branches' changes seldom meet.
        parser.set_defaults(domain=None, add_location="file", no_wrap=True, no_obsolete=True)

    def handle(self, *args: Any, **options: Any) -> None:
        translated = [to_locale(code) for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        options["locale"] = options["locale"] or translated
        options["ignore_patterns"] = [*options["ignore_patterns"], *ENGLISH_ONLY, "bundles"]
        for domain in [options["domain"]] if options["domain"] else ["django", "djangojs"]:
            super().handle(*args, **options | {"domain": domain})

    def write_po_file(self, potfile: str, locale: str) -> None:
        path = Path(potfile).parent / locale / "LC_MESSAGES" / f"{self.domain}.po"
        if not path.exists():
            # Django starts every language with two plural forms. Merging into its header gives each its own number.
            super().write_po_file(potfile, locale)
            path.write_text(path.read_text("utf-8").partition("\n\n")[0], "utf-8")
        super().write_po_file(potfile, locale)
        # Every two branches would conflict on the date.
        path.write_bytes(re.sub(rb'"POT-Creation-Date: .*\n', b"", path.read_bytes()))
