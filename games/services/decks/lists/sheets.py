"""The sheets of an .xlsx or .ods file, with each cell as its spreadsheet shows it.

This is a program of its own, without Django, so that a file which takes too long can be stopped. It reads row by row: a
reader that lays a sheet out whole runs out of memory on one cell in its far corner.
"""

import io
import json
import os
import re
import resource
import sys
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

MAX_UNPACKED_MIB, MAX_MEMORY_MIB = 4, 512
MAX_SHEETS, MAX_CELL_LENGTH = 30, 1000
# More than a draft takes, so that it can say that there are too many.
HEIGHT, WIDTH = 4001, 21
EXIT_TOO_LARGE = 3

Sheets = Iterator[tuple[str, Iterable[list[str]]]]


class TooLarge(Exception):
    pass


def read(data: bytes, point: str) -> list[tuple[str, list[list[str]]]]:
    """Each sheet's name and rows. `point` is the decimal mark, which an .xlsx file leaves to its reader."""
    parts = _unpacked(data)
    room = MAX_UNPACKED_MIB * 2**20
    found: list[tuple[str, list[list[str]]]] = []
    for name, rows in islice(_ods(parts["content.xml"]) if "content.xml" in parts else _xlsx(parts, point), MAX_SHEETS):
        found.append((name[:MAX_CELL_LENGTH], []))
        for row in islice(rows, HEIGHT):
            cells = [cell[:MAX_CELL_LENGTH].strip() for cell in row]
            # One stored text can stand in any number of cells.
            if (room := room - sum(map(len, cells))) < 0:
                raise TooLarge
            found[-1][1].append(cells if any(cells) else [])
    return found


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
            if room < 0:
                raise TooLarge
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
        for row in table.get_elements(f"(.//table:table-row)[position() <= {HEIGHT}]"):
            yield from [list(islice(cells(row), WIDTH))] * repeats(row, "rows", HEIGHT)

    # The library takes an element, without the declaration before it.
    root = Element.from_tag(re.sub(r"\A\ufeff?<\?xml.*?\?>", "", content.decode()))
    (book,) = root.get_elements("office:body/office:spreadsheet")
    for table in book.get_elements("table:table"):
        yield table.get_attribute_string("table:name") or "", rows(table)


def _xlsx(parts: dict[str, bytes], point: str) -> Sheets:
    from openpyxl import load_workbook

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            # Its stated size may be wrong, so it is not asked for.
            rows = sheet.iter_rows(min_row=1, max_row=HEIGHT, min_col=1, max_col=WIDTH)
            yield sheet.title, ([_shown(cell.value, cell.number_format or "", point) for cell in row] for row in rows)


def _shown(value: object, number_format: str, point: str) -> str:
    """An .xlsx file keeps 50% as 0.5 and a format, and so 1/2 and 0.50 too. On cards they must stay different."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format.partition(";")[0], point)
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case date():
            return value.isoformat()
        case time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case timedelta():
            return str(value).removesuffix(":00")
    return str(value)


def _number(value: float, number_format: str, point: str) -> str:
    if fraction := re.search(r"\?/(\?+|\d+)", number_format):
        size = abs(Fraction(value))
        below = int(fraction[1]) if fraction[1].isdigit() else 0
        below = below or size.limit_denominator(10 ** len(fraction[1]) - 1).denominator
        whole, above = divmod(round(size * below), below)
        return "-" * (value < 0) + (" ".join([str(whole)] * bool(whole) + [f"{above}/{below}"] * bool(above)) or "0")
    # What stands round the digits, such as a currency or a unit, without Excel's marks for colour, padding and quoting.
    plain = re.sub(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]', lambda found: found[1] or "", number_format)
    if not (found := re.fullmatch(r"([^#0]*)([#0,]+)(?:\.(0*)(#*))?([^#0]*)", plain)):
        return f"{value:.15g}".replace(".", point)
    before, digits, places, spare, after = found.groups("")
    exact = Decimal(f"{value:.15g}") * (100 if "%" in after else 1)
    rounded = exact.scaleb(len(places + spare)).to_integral_value(ROUND_HALF_UP).scaleb(-len(places + spare))
    units, _point, decimals = f"{rounded:{',' * (',' in digits)}.{len(places + spare)}f}".partition(".")
    units = units.zfill(digits.count("0")).replace(",", "," if point == "." else ".")
    decimals = decimals.rstrip("0").ljust(len(places), "0")
    return f"{before}{units}{point * bool(decimals)}{decimals}{after}"


def main() -> None:
    # Tables come first.
    os.nice(10)
    # macOS takes no such limit.
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_MIB * 2**20,) * 2)
    try:
        json.dump(read(sys.stdin.buffer.read(), sys.argv[1]), sys.stdout)
    except (TooLarge, MemoryError):
        sys.exit(EXIT_TOO_LARGE)


if __name__ == "__main__":
    main()
