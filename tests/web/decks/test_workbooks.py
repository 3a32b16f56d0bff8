"""Workbooks, written by other libraries than the code under test where there is one."""

import io
import zipfile
from datetime import date, time

import openpyxl
import pytest
from django.utils import translation
from odfdo import Cell, Document, Element, Row, Table

from games.services.decks.lists import sheets
from tests.support.lists import answers, groups, refusal, ticked, xlsx

PAIRS = [["hûn", "dog"], ["masło", "butter"], ["🐄", "cow"], ["'=7", "seven"]]
REPEATED = (
    '<table:table-row table:number-rows-repeated="4000"><table:table-cell table:number-columns-repeated="20">'
    f"<text:p>{'a' * 1000}</text:p></table:table-cell></table:table-row>"
)


def ods(*tables):
    document = Document("spreadsheet")
    document.body.clear()
    for number, rows in enumerate(tables):
        table = Table(f"Sheet{number}")
        for given in rows:
            row = given if isinstance(given, Row) else Row()
            for cell in () if row is given else given:
                row.append_cell(cell if isinstance(cell, Element) else Cell(cell))
            table.append_row(row)
        document.body.append(table)
    document.save(file := io.BytesIO())
    return file.getvalue()


def by_openpyxl(*tables):
    book = openpyxl.Workbook(write_only=True)
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def cells(data, point="."):
    """Of its first sheet, without starting a process."""
    return [[cell for cell in row if cell] for row in sheets.read(data, point)[0][1] if row]


@pytest.mark.parametrize("write", [xlsx, by_openpyxl, ods])
def test_a_list_is_found_wherever_it_stands(write):
    assert cells(write(PAIRS)) == PAIRS
    moved = [["Week 3"], [""], ["", "Frysk", "", "English"], *(["", one, "", f" {other}\n"] for one, other in PAIRS)]
    assert groups(write([], moved, [[" "]])) == PAIRS


def test_one_column_of_lines_is_split_and_its_rows_keep_their_numbers():
    lines = [[""], *([f"{one} - {other}"] for one, other in PAIRS), ["fisk"]]
    assert refusal(xlsx(lines)).startswith("Row 6 has only one card")
    assert ticked(xlsx([[1, "dog - Hund"], [2, "cat - Katze"]])) == [["dog", "Hund"], ["cat", "Katze"]]


def test_several_sheets_are_a_question():
    two = ods([["a", "b"]], [*PAIRS])
    assert answers(two, "sheet") == {"1": [["a", "b"]], "2": PAIRS[:3]}
    assert groups(two, sheet="2") == PAIRS


def test_a_number_has_the_readers_decimal_mark():
    with translation.override("nl"):
        assert ticked(xlsx([[0.5, "½"]])) == [["0,5", "½"]]


@pytest.mark.parametrize(
    ("value", "style", "english", "dutch"),
    [
        (56, "General", "56", "56"),
        (0.1 + 0.2, "General", "0.3", "0,3"),
        (0.5, "0%", "50%", "50%"),
        (0.125, "0%", "13%", "13%"),
        (0.5, "0.00", "0.50", "0,50"),
        (0.5, "# ?/?", "1/2", "1/2"),
        (1.25, "# ?/8", "1 2/8", "1 2/8"),
        (1000, "#,##0", "1,000", "1.000"),
        (7, "000", "007", "007"),
        (2.5, "[$€-413] #,##0.00;[Red]-0.00", "€ 2.50", "€ 2,50"),
        (3, '0 "cm"', "3 cm", "3 cm"),
        (time(3, 15), "h:mm", "3:15", "3:15"),
        (date(2024, 2, 1), "d-mmm", "2024-02-01", "2024-02-01"),
        (True, "General", "TRUE", "TRUE"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, style, english, dutch):
    data = xlsx([[(value, style)]])
    assert (cells(data, "."), cells(data, ",")) == ([[english]], [[dutch]])


def test_an_ods_cell_is_its_shown_text_without_its_comment_and_may_repeat():
    comment = "<office:annotation><text:p>ask Sam</text:p></office:annotation>"
    spaced = "<text:p>a<text:s/><text:span>lot</text:span></text:p><text:p>more</text:p>"
    noted = Element.from_tag(f"<table:table-cell>{comment}{spaced}</table:table-cell>")
    rows = [[Cell(0.5, text="50%"), noted], [Cell(5, repeated=2), Cell(repeated=16000)], Row(repeated=1_048_000)]
    assert cells(ods(rows)) == [["50%", "a lot more"], ["5", "5"]]


def test_a_cell_in_the_far_corner_is_never_reached():
    assert cells(xlsx(dict(enumerate(PAIRS)) | {1_048_575: {16_383: "solver"}})) == PAIRS


def test_a_long_list_comes_whole_or_is_refused():
    rows = [[f"a{number}", f"b{number}"] for number in range(2001)]
    assert cells(ods(rows[:700])) == rows[:700]
    assert "more than 2000 rows" in refusal(by_openpyxl(rows))
    assert "more than 20 columns" in refusal(xlsx([list("abcdefghijklmnopqrstuvwxyz")]))


def test_what_unpacks_too_far_or_is_no_workbook_is_refused():
    large = zipped({"content.xml": b" " * (4 * 2**20 + 1)})
    assert (len(large) < 10_000, "the most is 4 MiB" in refusal(large)) == (True, True)
    with pytest.raises(sheets.TooLarge):
        cells(ods([Row.from_tag(REPEATED)]))
    entity = b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'
    others = [{"word/document.xml": "<a/>"}, {"content.xml": entity}, {"[Content_Types].xml": entity}]
    for data in (
        xlsx(PAIRS)[:-50],
        b"\xd0\xcf\x11\xe0 old",
        zipped(others[0], zipfile.ZIP_BZIP2),
        *map(zipped, others),
    ):
        assert "damaged, locked, or not .xlsx or .ods" in refusal(data)
