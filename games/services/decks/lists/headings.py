"""The words that stand above a list's columns."""

import re
from functools import cache

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils import translation

ABOVE_CARDS = (
    "word words term terms translation meaning definition front back question answer picture emoji singular plural "
    "woord woorden begrip vertaling betekenis voorkant achterkant vraag antwoord enkelvoud meervoud "
    "wurd wurden oersetting betsjutting fraach antwurd "
    "wort vokabel übersetzung bedeutung frage antwort mot traduction réponse palabra traducción"
)
ABOVE_LABELS = (
    "# no nr number id topic topics theme tag tags category unit chapter lesson level week page note notes example "
    "nummer onderwerp thema categorie hoofdstuk les niveau opmerking voorbeeld "
    "nûmer ûnderwerp tema haadstik wike kategorie kapitel lektion beispiel"
)
# Names that schools use, and Django's list has not.
MORE_LANGUAGES = {"la": "latin latijn latyn latein", "en": "englisch anglais inglés", "fy": "frysk", "zh": "chinese"}


def language_named(cell: str) -> str:
    return _languages().get(_plain(cell), "")


def is_above_labels(cell: str) -> bool:
    return _plain(cell) in ABOVE_LABELS.split()


def is_heading_word(cell: str) -> bool:
    return bool(language_named(cell)) or is_above_labels(cell) or _plain(cell) in ABOVE_CARDS.split()


def _plain(cell: str) -> str:
    return re.sub(r"[.:]$| \(.*\)$", "", cell).casefold()


@cache
def _languages() -> dict[str, str]:
    """Each by its own name, and by its name in each of the site's languages."""
    codes = {name: code for code, names in MORE_LANGUAGES.items() for name in names.split()}
    for ours, _name in settings.LANGUAGES:
        with translation.override(ours):
            for code, info in LANG_INFO.items():
                if "name" in info:
                    for name in (info["name"], info["name_local"], translation.gettext(info["name"])):
                        codes.setdefault(name.casefold(), code)
    return codes
