"""Codes: letters and digits in turn, with no vowel and no digit that passes for one, so it spells nothing."""

import re
import secrets
import unicodedata

# No N (sounds like M), S (looks like 5) or Y (is a vowel on its day off).
LETTERS = "BCDFGHJKLMPQRTVWXZ"
DIGITS = "256789"
LENGTH = 8
LONG_LENGTH = 16


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) + secrets.choice(DIGITS) for _ in range(LENGTH // 2))


def new_long_code() -> str:
    """54 bits, for an address that lasts and is never typed."""
    return new_code() + new_code()


def as_meant(typed: str) -> str:
    """With 0 to 9 for any script's digits, and without the unseen marks that a paste brings from right-to-left text."""
    return "".join(str(unicodedata.decimal(each, each)) for each in typed if unicodedata.category(each) != "Cf")


def tidy(typed: str) -> str:
    """A code as people type it: in any letter case, perhaps with spaces or dashes."""
    return re.sub(r"[^A-Z0-9]", "", as_meant(typed).upper())
