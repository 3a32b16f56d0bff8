"""Finds English that was never marked for translation, by reading a page with a Frisian's vocabulary."""

import re
from functools import cache

from babel.messages.pofile import read_po

from scripts.translations import FIXED, po_path

READ_ALOUD = ("aria-label", "aria-valuetext", "title", "alt", "placeholder")
# The languages' own names, and what is printed on a keyboard.
NEVER_TRANSLATED = "English Frysk Nederlands Snap Shift Enter Home End"


def _words(text):
    """Addresses, codes and keys are not words: they hold a slash, a digit or no small letter."""
    tokens = [token for token in text.split() if not re.search(r"[/\d]", token) and token != token.upper()]
    return set(re.findall(r"[^\W\d_]{2,}", " ".join(tokens).lower()))


@cache
def _vocabulary(language):
    with po_path(language).open("rb") as file:
        forms = [message.string for message in read_po(file) if message.id]
    return _words(FIXED.sub(" ", " ".join(form if isinstance(form, str) else " ".join(form) for form in forms)))


def foreign_words(text, language, names=()):
    return _words(text) - _vocabulary(language) - _words(" ".join([NEVER_TRANSLATED, *names]))
