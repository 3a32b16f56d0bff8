"""Finding a text whatever its capitals and accents. Neither database can be relied on to know any beyond A to Z."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any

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


def _spellings(character: str) -> str:
    return _letters_by_plain().get(plain(character), character)


def contains(field: str, text: str) -> Q:
    """`contains("name", "zoe")` finds Zoë, and the other way round."""
    return Q(**{f"{field}__icontains": plain(text)}) | Q(_ContainsBeyondAscii(F(field), text))


class _ContainsBeyondAscii(Lookup):  # type: ignore[type-arg]
    """A pattern with every spelling of each letter. That is slow, so values with one byte to a letter are skipped."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        letters = [_spellings(character) for character in unicodedata.normalize("NFC", self.rhs)]
        if connection.vendor == "postgresql":
            pattern = "".join(f"[{re.escape(each)}]" for each in letters)
            return f"(length({column}) < octet_length({column}) AND {column} ~ %s)", [pattern]
        # SQLite's REGEXP would call Python for every row.
        pattern = "".join(each if each == "^" else f"[{each}]" for each in letters)
        return f"(length({column}) < length(CAST({column} AS BLOB)) AND {column} GLOB %s)", [f"*{pattern}*"]
