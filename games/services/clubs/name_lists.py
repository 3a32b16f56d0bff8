"""From a list that a teacher typed or pasted to her children's names. Rows are numbered as a spreadsheet shows them.

Only first names are kept. Whatever had to be guessed or left out makes the list one to check.
"""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.models.player import MAX_NAME_LENGTH
from games.services.clubs.founding import MAX_PEOPLE
from games.services.common import spelling, vocabulary
from games.services.people import names

MAX_TEXT_LENGTH = 50_000
ARABIC_SIGNS = str.maketrans("،؛", ",;")
NUMBERING = re.compile(r"^(?:\d+\s*[.):-]\s*|\d+\s+|[-–•*·]\s*)(?=[^\W\d])")


def _word(cell: str) -> str:
    return re.sub(r"['’]s\b|[\W_]", "", spelling.plain(cell))


def _any(kind: str) -> str:
    """A pattern for the headings of one kind, in all the site's languages."""
    return f"(?:{'|'.join(_word(word) for each in vocabulary.of_all() for word in getattr(each.register, kind))})"


CHILDREN = _any("children")
FIRST_NAME = re.compile(f"{CHILDREN}?{_any('first_name')}{CHILDREN}?")
SURNAME = re.compile(f"{CHILDREN}?{_any('surname')}{CHILDREN}?")
NAME = re.compile(f"{CHILDREN}?{_any('name')}{CHILDREN}?|{CHILDREN}")
NO_NAME = re.compile(rf"{_any('asides')}\b|.*:")


class NameList(NamedTuple):
    names: list[str]
    # The rows that hold no child's name, as they were written.
    left_out: list[str]
    # By number, the first entries of each column that may hold the first names.
    columns: dict[int, list[str]]
    column: int
    needs_check: bool
    has_gaps: bool


def read(text: str, column: int | None = None, *, checked: bool = False) -> NameList:
    """`column` says where the first names are, counted from 0, if the guess was wrong."""
    if checked:
        return NameList(_as_it_stands(text), [], {}, 0, needs_check=False, has_gaps=False)
    text = text.translate(ARABIC_SIGNS)
    rows = _rows(text.removeprefix("\ufeff"))
    is_one_line = len(rows) == 1 and ", " in text and "\t" not in text
    if is_one_line:
        rows = {number: [cell] for number, cell in enumerate(filter(None, *rows.values()), 1)}
    heading = next((number for number, row in rows.items() if _is_heading(row)), 0)
    labels = [_word(cell) for cell in rows.get(heading, [])]
    has_heading = bool(heading)
    if not any(number > heading for number in rows):
        heading, labels = 0, []
    body = {number: row for number, row in rows.items() if number > heading and not _is_aside(row, rows.get(heading))}
    width = max(map(len, body.values()), default=1)
    cells = [{n: NUMBERING.sub("", row[at]) for n, row in body.items() if row[at:] and row[at]} for at in range(width)]
    wordy = [at for at in range(width) if _holds_names(list(cells[at].values()), len(body))] or [0]
    # A later column that is the same in every row is the class or the school.
    wordy = [at for at in wordy if len(set(cells[at].values())) > 1 or at == 0 or len(body) < 3] or wordy
    first = column if column in wordy else _first_names_at(wordy, labels, text)
    assert first is not None
    second = next((at for at in wordy if labels[at:] and SURNAME.fullmatch(labels[at]) and at != first), None)
    surnames = next((cells[at] for at in [second, *wordy] if at is not None and at != first), {})
    kept = {}
    for number, name in cells[first].items():
        # A register writes "Jones, Sam".
        surname, _comma, given = name.rpartition(", ")
        surnames[number] = surname or surnames.get(number, "")
        if _is_name(given):
            kept[number] = _cleaned(number, given)
    return NameList(
        _told_apart([(name, surnames.get(number, "")) for number, name in kept.items()]),
        [" ".join(filter(None, row)) for number, row in rows.items() if number not in kept],
        {at: list(cells[at].values())[:3] for at in wordy},
        first,
        needs_check=is_one_line or has_heading or any(row != [kept.get(number)] for number, row in rows.items()),
        has_gaps=max(rows) - min(rows) >= len(rows),
    )


def _as_it_stands(text: str) -> list[str]:
    """A list that has been checked is taken as it stands, so that a child can be called Page, or Kind."""
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if names.tidy_name(line)}
    return _told_apart([(_cleaned(number, line), "") for number, line in lines.items()])


def _rows(text: str) -> dict[int, list[str]]:
    """Those that are not empty, without empty cells at their ends."""
    lines = [line for line in text.splitlines() if line.strip()]
    usual = (sign for sign in ";," if 2 * sum(sign in line for line in lines) >= len(lines))
    delimiter = "\t" if "\t" in text else next(usual, "\t")
    split: list[list[str]] = []
    try:
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True):
            split.append(row)
    except csv.Error as error:
        message = _("Row %(row)s cannot be read. Take out its quotation marks.")
        raise ValidationError(message, params={"row": len(split) + 1}) from error
    rows = {
        number: [names.tidy_name(cell[: names.MAX_TYPED_LENGTH]) for cell in row] for number, row in enumerate(split, 1)
    }
    return {n: row[: max(at for at, cell in enumerate(row) if cell) + 1] for n, row in rows.items() if any(row)}


def _is_heading(row: list[str]) -> bool:
    return any(kind.fullmatch(_word(cell)) for cell in row for kind in (FIRST_NAME, SURNAME, NAME))


def _is_aside(row: list[str], heading: list[str] | None) -> bool:
    """A title, a total, or the heading of a second page."""
    filled = [cell for cell in row if cell]
    return row == heading or (bool(NO_NAME.match(spelling.plain(filled[0]))) and sum(map(_is_name, filled)) < 2)


def _is_name(cell: str) -> bool:
    """Not a number, a date, an address or a class such as 5B."""
    return "@" not in cell and bool(re.search(r"[^\W\d_]", cell)) and not cell[0].isdigit()


def _holds_names(cells: list[str], height: int) -> bool:
    is_mark = all(len(cell) == 1 and cell.isascii() for cell in cells)
    return 2 * sum(map(_is_name, cells)) >= height and not is_mark


def _first_names_at(wordy: list[int], labels: list[str], text: str) -> int:
    for kind in (FIRST_NAME, NAME):
        if found := [at for at in wordy if labels[at:] and kind.fullmatch(labels[at])]:
            return found[0]
    unlabelled = [at for at in wordy if not (labels[at:] and SURNAME.fullmatch(labels[at]))] or wordy
    # As in "Jones, Sam". A spreadsheet puts no space after its commas.
    return unlabelled[-1] if len(unlabelled) == 2 and ", " in text and not re.search("[\t;]", text) else unlabelled[0]


def _cleaned(number: int, name: str) -> str:
    try:
        return names.clean_name(name.strip(",;"))
    except ValidationError as error:
        raise ValidationError(_("Row %(row)s: %(why)s"), params={"row": number, "why": error.messages[0]}) from error


def _told_apart(children: list[tuple[str, str]]) -> list[str]:
    """Two Sams become Sam J. and Sam K., or without surnames Sam and Sam 2."""
    if not children:
        raise ValidationError(_("There is no name here. Type or paste one name on each line."))
    if len(children) > MAX_PEOPLE:
        raise ValidationError(_("A club can have %(number)s people at most."), params={"number": MAX_PEOPLE})
    count = Counter(name.casefold() for name, _surname in children)
    told: list[str] = []
    for name, surname in children:
        if count[name.casefold()] > 1 and _main_part(surname):
            others = [_main_part(other) for same, other in children if same.casefold() == name.casefold()]
            others.remove(own := _main_part(surname))
            length = next((n for n in range(1, 4) if all(own[:n] != other[:n] for other in others)), 1)
            name = f"{name[: MAX_NAME_LENGTH - length - 2].rstrip()} {own[:length]}."
        told.append(names.unlike(name, told))
    return told


def _main_part(surname: str) -> str:
    """De Vries is under V."""
    return re.sub(r"[\W\d_]", "", surname.rpartition(" ")[2]).capitalize()
