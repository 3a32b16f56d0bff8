"""Reads the translations, and finds English that was never marked by reading a page with a Frisian's vocabulary."""

import re
from functools import cache

from babel import Locale
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import get_language_info, to_locale

DOMAINS = ("django", "djangojs")
# What a translation must keep as it is: placeholders, tags, the two calls, and what would end an HTML attribute.
FIXED = re.compile(r'%\(\w+\)[sd]|</?\w[^>]*>|Snap Pot!|Snap!|[%<>"]')
READ_ALOUD = ("aria-label", "aria-valuetext", "title", "alt", "placeholder")
# The game, and what is printed on a keyboard.
NEVER_TRANSLATED = "Snap Shift Enter Home End"
# These must have every string. The others fall back to English.
COMPLETE = ("fy", "nl")


def languages():
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_path(language, domain):
    return settings.LOCALE_PATHS[0] / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def messages(path):
    """The entries of a .po file, by context and English forms."""
    with path.open("rb") as file:
        return {(each.context, *forms(each.id)): each for each in read_po(file, abort_invalid=True) if each.id}


def _words(text):
    """Addresses, codes and keys are not words: they hold a slash, a digit or no small letter."""
    tokens = [token for token in text.split() if not re.search(r"[/\d]", token) and token != token.upper()]
    return set(re.findall(r"[^\W\d_]{2,}", " ".join(tokens).lower()))


@cache
def _vocabulary(language):
    entries = [each for domain in DOMAINS for each in messages(po_path(language, domain)).values()]
    ours = FIXED.sub(" ", " ".join(form for each in entries for form in forms(each.string)))
    locale, codes = Locale.parse(language, sep="-"), dict(settings.LANGUAGES)
    names = [name for code in codes for name in (get_language_info(code)["name_local"], locale.languages.get(code, ""))]
    return _words(" ".join([ours, *names, *locale.months["format"]["abbreviated"].values()]))


def foreign_words(text, language, names=()):
    return _words(text) - _vocabulary(language) - _words(" ".join([NEVER_TRANSLATED, *names]))
