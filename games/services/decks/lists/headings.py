"""The words that stand above a list's columns."""

import re
from functools import cache

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils import translation

from games.services.common import locales, vocabulary
from games.services.decks.languages import CODES

ABOVE_CARDS = {word.casefold() for each in vocabulary.of_all() for word in each.headings.cards}
ABOVE_LABELS = {word.casefold() for each in vocabulary.of_all() for word in each.headings.labels}


def language_named(cell: str) -> str:
    return _languages().get(_plain(cell), "")


def is_above_labels(cell: str) -> bool:
    return _plain(cell) in ABOVE_LABELS


def is_heading_word(cell: str) -> bool:
    return bool(language_named(cell)) or is_above_labels(cell) or _plain(cell) in ABOVE_CARDS


def _plain(cell: str) -> str:
    return re.sub(r"[.:]$| \(.*\)$", "", cell).casefold()


@cache
def _languages() -> dict[str, str]:
    """Each by its own name, and by its name in each of the site's languages."""
    codes: dict[str, str] = {}
    for ours, _name in settings.LANGUAGES:
        with translation.override(ours):
            for code, info in LANG_INFO.items():
                if "name" in info:
                    for name in (info["name"], info["name_local"], translation.gettext(info["name"])):
                        codes.setdefault(name.casefold(), code)
            # Django has no name for Latin, nor for plain Chinese, and few in Frisian.
            for code, name in locales.current().languages.items():
                if code in CODES or code == "zh":
                    codes.setdefault(name.casefold(), code)
    return codes
