"""CSV that a spreadsheet opens as text: `=7` and `-3` get an apostrophe, and do not become formulas."""

import csv
import io
import re
from collections.abc import Iterable

from django.utils.translation import pgettext

# Apostrophes before the sign count too, so that exactly one can be taken off again.
FORMULA = re.compile(r"'*[-+=@\t\r\n－＋＝＠]")


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """As Excel would save it in the reader's language. Only text is guarded, so the number -3 stays a number."""
    delimiter = ";" if pgettext("decimal mark", ".") == "," else ","
    text = io.StringIO()
    # Quoted, a cell stays whole in a spreadsheet that expects the other delimiter.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    # Without a byte order mark, Excel reads UTF-8 as the computer's own encoding.
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell of such a file, as it was given."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
