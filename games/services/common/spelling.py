"""Finding and sorting texts whatever their capitals and accents. A database may know none beyond A to Z."""

import re
import sys
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import F, Lookup, Q, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Regex
from django.utils.translation import get_language

from games.services.common import vocabulary

# The Latin, Greek, Cyrillic and Arabic letters are all below this.
_LAST_ACCENTED = 0x1FFF
# With Arabic's hamza and madda, which are often left off an alef.
_ACCENTS = re.compile("[\u0300-\u036f\u0653-\u0655]")
_ARABIC_VOWELS_AND_TATWEEL = re.compile("[\u064b-\u0652\u0670\u0640]")
# Unicode does not take these apart.
_STROKED = str.maketrans("øłđħŧıς", "oldhtiσ")
_SHARP_S = str.maketrans({"ß": "ss", "ẞ": "ss"})
_SORTED_AS = str.maketrans({"æ": "ae", "œ": "oe", "ĳ": "ij", "þ": "th", "ð": "d", "ٱ": "ا"})
_LAST_CHARACTER = chr(sys.maxunicode)


def plain(text: str) -> str:
    """In small letters, without accents, and with ss for ß."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return unicodedata.normalize("NFC", bare).translate(_STROKED).translate(_SHARP_S)


def sort_key(name: str) -> tuple[list[str | int], str]:
    """Élise comes beside Eli, Child 2 before Child 10, and in Spanish Ñoño after Nuria."""
    text = unicodedata.normalize("NFC", _ARABIC_VOWELS_AND_TATWEEL.sub("", name.lower()))
    for letter, before in vocabulary.of(get_language()).sorted_after.items():
        text = text.replace(letter, before + _LAST_CHARACTER)
    parts = re.split(r"(\d+)", plain(text).translate(_SORTED_AS))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


@cache
def _letters_by_plain() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(_LAST_ACCENTED + 1))):
        found[plain(letter)] += letter
    return dict(found)


def contains(field: str, text: str) -> Q:
    """`contains("name", "zoe")` finds Zoë, and the other way round: its pattern has every spelling of each letter."""
    text = text.translate(_SHARP_S)
    letters = [_letters_by_plain().get(plain(each), each) for each in unicodedata.normalize("NFC", text)]
    spelled_out = Replace(Replace(field, Value("ß"), Value("ss")), Value("ẞ"), Value("ss"))
    if connection.vendor == "postgresql":
        return Q(Regex(spelled_out, "".join(f"[{re.escape(each)}]" for each in letters)))
    # SQLite's REGEXP would call Python for every row.
    pattern = "".join(each if each == "^" else f"[{each}]" for each in letters)
    beyond_ascii = Q(_BeyondAscii(F(field), True)) & Q(_Glob(spelled_out, f"*{pattern}*"))
    return Q(**{f"{field}__icontains": plain(text)}) | beyond_ascii


class _BeyondAscii(Lookup):  # type: ignore[type-arg]
    """GLOB is ten times as slow as LIKE, so it skips the values that LIKE can judge: those of one byte to a letter."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        return f"length({column}) < length(CAST({column} AS BLOB))", []


class _Glob(Lookup):  # type: ignore[type-arg]
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        text, params = self.process_lhs(compiler, connection)
        return f"{text} GLOB %s", [*params, self.rhs]
