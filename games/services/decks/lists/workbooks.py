"""The sheets of an .xlsx or .ods file, with each cell as its spreadsheet shows it.

Both are read row by row: a reader that lays a sheet out whole runs out of memory on one cell in its far corner. The
libraries are imported when they are needed, since most processes never see a workbook.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.services.decks.lists.draft import MAX_COLUMNS, MAX_LINES, too_many_rows
from games.services.decks.lists.questions import Answer, Question, Rows, sample

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_MIB = 4
MAX_PARTS, MAX_SHEETS = 500, 30
# One more than fits, so that the draft can say that there are too many.
WIDTH = MAX_COLUMNS + 1

Sheets = Iterator[tuple[str, Iterable[list[str]]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read(data: bytes, sheet: int | None = None) -> Rows:
    """Sheets count from 1, and one has to be named only if several have something in them."""
    try:
        parts = _unpacked(data)
        sheets = _ods(parts["content.xml"]) if "content.xml" in parts else _xlsx(parts)
        found = {
            number: (name, list(islice(rows, MAX_LINES + 1)))
            for number, (name, rows) in enumerate(islice(sheets, MAX_SHEETS), 1)
            if sheet in (None, number)
        }
    except ValidationError:
        raise
    # A damaged file can make these libraries raise nearly anything.
    except Exception as error:
        message = _("This file is damaged, locked, or not .xlsx or .ods. Copy its rows, and paste them here.")
        raise ValidationError(message) from error
    answers = [Answer(str(number), name, shown) for number, (name, rows) in found.items() if (shown := sample(rows))]
    if len(answers) > 1:
        raise Question("sheet", _("This file has several sheets. Which one has your list?"), answers)
    rows = found[int(answers[0].value)][1] if answers else []
    if len(rows) > MAX_LINES and any(rows[-1]):
        raise too_many_rows()
    return rows[:MAX_LINES]


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Without its pictures. Sizes are counted as they come, because those that a file states may be untrue."""
    parts, room = {}, MAX_UNPACKED_MIB * 2**20
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in archive.infolist():
            if not part.filename.endswith((".xml", ".rels")):
                continue
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("Python puts no bound on unpacking this method")
            with archive.open(part) as file:
                parts[part.filename] = file.read(room + 1)
            room -= len(parts[part.filename])
            if room < 0 or len(parts) > MAX_PARTS:
                message = _("This workbook is over %(most)s MiB when unpacked. Copy your rows, and paste them here.")
                raise ValidationError(message % {"most": MAX_UNPACKED_MIB})
    return parts


def _ods(content: bytes) -> Sheets:
    from odfdo import Element

    def repeats(element: Any, what: str, most: int) -> int:
        return min(int(element.get_attribute(f"table:number-{what}-repeated") or 1), most)

    def cells(row: Any) -> Iterator[str]:
        for cell in row.get_elements(f"(table:table-cell | table:covered-table-cell)[position() <= {WIDTH}]"):
            text = " ".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
            yield from [text] * repeats(cell, "columns", WIDTH)

    def rows(table: Any) -> Iterator[list[str]]:
        for row in table.get_elements(f"(.//table:table-row)[position() <= {MAX_LINES + 1}]"):
            yield from [list(islice(cells(row), WIDTH))] * repeats(row, "rows", MAX_LINES + 1)

    # The library takes an element, without the declaration before it.
    root = Element.from_tag(re.sub(r"\A\ufeff?<\?xml.*?\?>", "", content.decode()))
    (book,) = root.get_elements("office:body/office:spreadsheet")
    for table in book.get_elements("table:table"):
        yield table.get_attribute_string("table:name") or "", rows(table)


def _xlsx(parts: dict[str, bytes]) -> Sheets:
    from openpyxl import load_workbook

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            # Its stated size may be wrong, so it is not asked for.
            rows = sheet.iter_rows(min_row=1, max_row=MAX_LINES + 1, min_col=1, max_col=WIDTH)
            yield sheet.title, ([_shown(cell.value, cell.number_format or "") for cell in row] for row in rows)


def _shown(value: object, number_format: str) -> str:
    """An .xlsx file keeps 50% as 0.5 and a format, and so 1/2 and 0.50 too. On cards they must stay different."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format.partition(";")[0])
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case date():
            return value.isoformat()
        case time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case timedelta():
            return str(value).removesuffix(":00")
    return str(value)


def _number(value: float, number_format: str) -> str:
    if fraction := re.search(r"\?/(\?+|\d+)", number_format):
        size = abs(Fraction(value))
        below = int(fraction[1]) if fraction[1].isdigit() else 0
        below = below or size.limit_denominator(10 ** len(fraction[1]) - 1).denominator
        whole, above = divmod(round(size * below), below)
        return "-" * (value < 0) + (" ".join([str(whole)] * bool(whole) + [f"{above}/{below}"] * bool(above)) or "0")
    # What stands round the digits, such as a currency or a unit, without Excel's marks for colour, padding and quoting.
    plain = re.sub(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]', lambda found: found[1] or "", number_format)
    point = pgettext("decimal mark", ".")
    if not (found := re.fullmatch(r"([^#0]*)([#0,]+)(?:\.(0*)(#*))?([^#0]*)", plain)):
        return f"{value:.15g}".replace(".", point)
    before, digits, places, spare, after = found.groups("")
    exact = Decimal(f"{value:.15g}") * (100 if "%" in after else 1)
    rounded = exact.scaleb(len(places + spare)).to_integral_value(ROUND_HALF_UP).scaleb(-len(places + spare))
    units, _point, decimals = f"{rounded:{',' * (',' in digits)}.{len(places + spare)}f}".partition(".")
    units = units.zfill(digits.count("0")).replace(",", "," if point == "." else ".")
    decimals = decimals.rstrip("0").ljust(len(places), "0")
    return f"{before}{units}{point * bool(decimals)}{decimals}{after}"
