"""CSV that a spreadsheet opens as text: `=7` and `-3` get an apostrophe, and do not become formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from games.services.common import locales

# Apostrophes before the sign count too, so that exactly one can be taken off again.
FORMULA = re.compile(r"'*[-+=@\t\r\n－＋＝＠]")
# A spreadsheet that expects another separator starts a cell here, whatever the quotes round it say.
FORMULA_WITHIN = re.compile(r'(?<=[,;\t\r\n])(?=[ "]*[-+=@－＋＝＠])')
# An apostrophe there could not be told from one that belongs to the text. No name or face keeps this character.
ZERO_WIDTH_SPACE = "\u200b"


def as_csv(rows: Iterable[Iterable[object]], heading: Sequence[str] = ()) -> bytes:
    """As Excel would save it in the reader's language. Only text is guarded, so the number -3 stays a number."""
    delimiter = ";" if locales.point() == "," else ","
    text = io.StringIO()
    if heading:
        csv.writer(text, delimiter=delimiter).writerow(map(_guarded, heading))
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    # Without a byte order mark, Excel reads UTF-8 as the computer's own encoding.
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell of such a file without its apostrophe. Tidying it takes out the zero-width spaces."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return FORMULA_WITHIN.sub(ZERO_WIDTH_SPACE, f"'{cell}" if FORMULA.match(cell) else cell)
