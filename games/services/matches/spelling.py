"""Finding a text whatever its capitals and accents. Neither database can be relied on to know any beyond A to Z."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import F, Lookup, Q

# The Latin, Greek and Cyrillic letters are all below this.
_LAST_ACCENTED = 0x1FFF
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart.
_STROKED = str.maketrans("øłđħŧıς", "oldhtiσ")


def plain(text: str) -> str:
    """In small letters, without accents."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


@cache
def _letters_by_plain() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(_LAST_ACCENTED + 1))):
        found[plain(letter)] += letter
    return dict(found)


def contains(field: str, text: str) -> Q:
    """`contains("name", "zoe")` finds Zoë, and the other way round: its pattern has every spelling of each letter."""
    letters = [_letters_by_plain().get(plain(each), each) for each in unicodedata.normalize("NFC", text)]
    if connection.vendor == "postgresql":
        return Q(**{f"{field}__regex": "".join(f"[{re.escape(each)}]" for each in letters)})
    # SQLite's REGEXP would call Python for every row.
    pattern = "".join(each if each == "^" else f"[{each}]" for each in letters)
    return Q(**{f"{field}__icontains": plain(text)}) | Q(_GlobBeyondAscii(F(field), f"*{pattern}*"))


class _GlobBeyondAscii(Lookup):  # type: ignore[type-arg]
    """GLOB is ten times as slow as LIKE, so it skips the values that LIKE can judge: those of one byte to a letter."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        return f"(length({column}) < length(CAST({column} AS BLOB)) AND {column} GLOB %s)", [self.rhs]
