"""The languages that a column of a deck can have."""

from babel import Locale
from django.conf import global_settings

from games.services.common import locales, spelling

# Those that Django knows, and two that only schools still speak.
CODES = frozenset([*dict(global_settings.LANGUAGES), "la", "grc"])


def choices() -> list[tuple[str, str]]:
    """Each code with its name, in the reader's language and order."""
    reader = locales.current()
    return sorted(((code, _name(code, reader)) for code in CODES), key=lambda each: spelling.sort_key(each[1]))


def _name(code: str, reader: Locale) -> str:
    language, _dash, kind = code.partition("-")
    detail = reader.territories.get(kind.upper()) or reader.scripts.get(kind.title())
    return f"{reader.languages[language]} ({detail})" if detail else str(reader.languages[language])
