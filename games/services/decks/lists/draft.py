"""A list as the grid first shows it: every row and column, and those that do not look like cards unticked."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.services.decks.languages import CODES
from games.services.decks.lists.headings import is_above_labels, is_heading_word, language_named
from games.services.decks.lists.questions import Rows

MAX_ROWS, MAX_COLUMNS = 2000, 20
# With the empty ones, as in a list that is typed with a line between its rows.
MAX_LINES = 2 * MAX_ROWS
HEADING_WITHIN = 4


@dataclass
class Table:
    """Cells, and what their format says about them."""

    rows: Rows
    separator: str = ""
    # Row numbers.
    heading: int | None = None
    stray_quotes: list[int] = field(default_factory=list)
    # The indexes of columns that hold no cards.
    labels: set[int] = field(default_factory=set)


@dataclass
class Row:
    number: int
    cells: list[str]
    # Why it is unticked.
    note: str = ""


@dataclass
class Column:
    lang: str = ""
    note: str = ""


@dataclass
class Draft:
    rows: list[Row]
    columns: list[Column]
    # What may be wrong with the ticks. Somebody who sees the grid can judge, and a program is refused.
    doubts: list[str] = field(default_factory=list)

    def ticked(self) -> dict[int, list[str]]:
        return {
            row.number: [cell for cell, column in zip(row.cells, self.columns, strict=True) if cell and not column.note]
            for row in self.rows
            if not row.note
        }


def too_many_rows() -> ValidationError:
    return ValidationError(_("This list has more than %(most)s rows. Bring a part of it.") % {"most": MAX_ROWS})


def make(table: Table, *, heading: bool | None = None, columns: Collection[int] = ()) -> Draft:
    """`heading` and `columns` are a program's ticks. Columns count from 1, without the empty ones."""
    filled = {number: row for number, row in enumerate(table.rows, 1) if any(row)}
    if len(filled) > MAX_ROWS:
        raise too_many_rows()
    used = sorted({index for row in filled.values() for index, cell in enumerate(row) if cell})
    if used and used[-1] >= MAX_COLUMNS:
        raise ValidationError(
            _("This list has more than %(most)s columns. Bring a part of it.") % {"most": MAX_COLUMNS}
        )
    rows = [Row(number, [row[index] if index < len(row) else "" for index in used]) for number, row in filled.items()]
    draft = Draft(rows, [Column() for _index in used])
    names = [] if heading is False else _untick_top(draft, table.heading, told=bool(heading))
    for place, (index, column) in enumerate(zip(used, draft.columns, strict=True)):
        name = names[place] if names else ""
        column.lang = code if (code := language_named(name)) in CODES else ""
        if columns:
            column.note = "" if place + 1 in columns else _("Not cards")
        elif index in table.labels:
            column.note = _("Not cards")
    if not columns:
        _untick_columns(draft, names)
    stray = _("Row %(row)s has a quotation mark that does not go round a whole card. Close it, or take it out.")
    draft.doubts += [stray % {"row": number} for number in table.stray_quotes]
    return draft


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _untick_top(draft: Draft, stated: int | None, *, told: bool) -> list[str]:
    """Titles, and the heading below them. Gives the heading's cells."""
    rows = draft.rows
    titles = len(list(takewhile(lambda row: len(_filled(row)) < 2, rows)))
    if titles == len(rows) or titles >= HEADING_WITHIN:
        titles = 0
    sure = (
        index
        for index, row in enumerate(rows[:HEADING_WITHIN])
        if row.number == stated or (_names_languages(row) and not _are_about_languages(rows[index + 1 :]))
    )
    at = next(sure, None)
    is_sure = at is not None
    if at is None and rows and ((told and not titles) or _looks_like_a_heading(rows[titles], rows[titles + 1 :])):
        at = titles
    for row in rows[: titles if at is None else at]:
        row.note = _("A title?")
    if at is not None:
        rows[at].note = _("A heading?")
    if not told:
        doubted = [row for row in rows if row.note and not (is_sure and row is rows[at or 0])]
        message = _("Row %(row)s may be a title or a heading. Send heading as on to leave it out, or off to keep it.")
        if not (is_sure and len(doubted) <= titles):
            draft.doubts += [message % {"row": row.number} for row in doubted]
    return [] if at is None else rows[at].cells


def _names_languages(row: Row) -> bool:
    """Different ones: `English, Engels` is a pair."""
    return len({language_named(cell) for cell in row.cells} - {""}) > 1 and all(map(is_heading_word, _filled(row)))


def _are_about_languages(rows: list[Row]) -> bool:
    return 2 * sum(any(map(language_named, row.cells)) for row in rows) > len(rows)


def _looks_like_a_heading(row: Row, below: list[Row]) -> bool:
    cells = _filled(row)
    if not below or _are_about_languages(below):
        return False
    if all(map(is_heading_word, cells)):
        return True
    if not all(cell[0].isupper() or is_heading_word(cell) for cell in cells):
        return False
    # A capitalised word above a column in which no other is one.
    return any(map(is_heading_word, cells)) or any(
        re.match(r"[^\W\d]{3}", cell)
        and not cell.isupper()
        and not any(each.cells[place][:1].isupper() for each in below)
        for place, cell in enumerate(row.cells)
    )


def _untick_columns(draft: Draft, names: list[str]) -> None:
    rows = [row for row in draft.rows if not row.note]
    for place, column in enumerate(draft.columns):
        cells = [row.cells[place] for row in rows if row.cells[place]]
        others = [index for index, each in enumerate(draft.columns) if index != place and not each.note]
        pairs_left = sum(sum(bool(row.cells[index]) for index in others) > 1 for row in rows)
        if column.note or 2 * pairs_left <= len(rows):
            continue
        repeated = sum(count for count in Counter(cells).values() if count > 1)
        name = names[place] if names else ""
        # A card cannot be in two rows, so a column that keeps repeating itself has no other reading.
        if 2 * len(cells) > len(rows) and 2 * repeated >= len(cells):
            column.note = _("Not cards")
        elif place == 0 and 2 * len(cells) > len(rows) and count_up(cells):
            column.note = _("Row numbers?")
            if not re.fullmatch(r"(?i)#|n[or]\.?|id", name) and all(cell.isdigit() for cell in cells):
                draft.doubts.append(_column_doubt(place))
        elif is_above_labels(name):
            column.note = _("Not cards")
            draft.doubts.append(_column_doubt(place))


def count_up(cells: list[str]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,5})[.)]?", cell))]
    steps = [second - first for first, second in pairwise(numbers)]
    # A row or two may have been taken out of a numbered list.
    return len(numbers) == len(cells) > 1 and min(steps) > 0 and 2 * steps.count(1) > len(steps)


def _column_doubt(place: int) -> str:
    message = _("Column %(column)s may not be cards. Send columns with the numbers of those that are, such as 2,3.")
    return message % {"column": place + 1}
