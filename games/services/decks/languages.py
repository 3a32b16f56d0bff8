"""The languages that a column of a deck can have."""

import unicodedata

from django.conf import global_settings
from django.utils.translation import gettext, gettext_noop

# Those that Django has a name for, and two that only schools still speak.
NAMES = dict(global_settings.LANGUAGES) | {"la": gettext_noop("Latin"), "grc": gettext_noop("Ancient Greek")}
CODES = frozenset(NAMES)


def choices() -> list[tuple[str, str]]:
    """Each code with its name, in the reader's language and order."""
    named = [(code, gettext(name)) for code, name in NAMES.items()]
    return sorted(named, key=lambda each: unicodedata.normalize("NFD", each[1].casefold()))
