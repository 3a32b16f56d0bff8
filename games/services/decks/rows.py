"""From what somebody typed, pasted or saved to the groups of a deck. Rows are numbered as a spreadsheet shows them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from bs4.dammit import UnicodeDammit
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.engine.deck import MAX_FACE_LENGTH, MAX_FACES, MAX_GROUPS, MIN_FACES, MIN_GROUPS

Rows = Sequence[Sequence[str]]

# Under the longest cell that the csv module takes, and over the largest deck.
MAX_TEXT_LENGTH = 100_000
PROBLEMS_SHOWN = 5
# How .xlsx, .ods and .numbers files begin, and .xls.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
EQUALS = " = "
# The csv module needs a delimiter of one character, so this stands in for EQUALS.
UNIT_SEPARATOR = "\x1f"
EXCELS_HINT = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


def decode(data: bytes) -> str:
    if data.startswith(WORKBOOKS):
        raise ValidationError(
            _("This is a spreadsheet’s own file, such as .xlsx. Save it as CSV, or copy its rows and paste them here.")
        )
    # It follows a byte order mark, or else takes the first of these that fits. Guessers misread short files.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or re.search("[\0-\x08\x80-\x9f\ufffd]", text):
        raise ValidationError(_("This file cannot be read as text. Save it as “CSV UTF-8”, and choose it again."))
    return text


def split(text: str) -> list[list[str]]:
    """Every row, the empty ones too."""
    text = re.sub(r"[^\S\t\n]", " ", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    if hint := EXCELS_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = _delimiter(text)
    if delimiter == EQUALS:
        delimiter = UNIT_SEPARATOR
        text = re.sub(f"({_quoted_cell('=')})| =(?= )", lambda found: found[1] or UNIT_SEPARATOR, text)
    # The csv module allows spaces before a quoted cell, but not after it.
    text = re.sub(f"({_quoted_cell(delimiter)}) *", r"\1", text)
    rows: list[list[str]] = []
    try:
        for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            rows.append(row)
    except csv.Error as error:
        message = _("Row %(row)s has a quotation mark that does not go round a whole card. Close it, or take it out.")
        raise ValidationError(message, params={"row": len(rows) + 1}) from error
    return rows


def join(rows: Rows) -> str:
    """Text for somebody to edit, which `split` reads back."""

    def written(cell: str) -> str:
        return '"{}"'.format(cell.replace('"', '""')) if re.search('[;"]', cell) else cell

    between = "; " if any(re.search("[,;=]", cell) for row in rows for cell in row) else ", "
    return "\n".join(between.join(written(cell) for cell in row if cell) for row in rows)


def groups_of(rows: Rows, *, heading: bool = False) -> list[list[str]]:
    """A ValidationError has the first few problems, so that one round of mending will often do."""
    filled = [(number, [cell for cell in row if cell]) for number, row in enumerate(rows, 1) if any(row)]
    groups = dict(filled[heading:])
    if problems := list(islice(_problems(groups), PROBLEMS_SHOWN)):
        raise ValidationError(problems)
    return list(groups.values())


def _quoted_cell(delimiters: str) -> str:
    return rf'(?<![^\n{re.escape(delimiters)}]) *"(?:[^"]|"")*+"'


def _delimiter(text: str) -> str:
    """The one that most rows have. Tabs and semicolons come first, since the cells between them may hold the others."""
    unquoted = re.sub(_quoted_cell("\t;=,"), " cell", text).split("\n")
    lines = {number: line for number, line in enumerate(unquoted, 1) if line.strip(" \t;,")}
    having = {
        each: [number for number, line in lines.items() if each in line.strip(f" \t{each}")]
        for each in ("\t", ";", EQUALS, ",")
    }
    usual = [each for each, numbers in having.items() if numbers and 2 * len(numbers) >= len(lines)]
    both = set(having[EQUALS]) & set(having[","])
    if both and usual == [EQUALS, ","] and len(having[","]) >= len(having[EQUALS]):
        message = _("Row %(row)s could be split at its comma or at its = sign. Put semicolons between the cards.")
        raise ValidationError(message, params={"row": min(both)})
    return usual[0] if usual else max(having, key=lambda each: len(having[each]))


def _problems(groups: dict[int, list[str]]) -> Iterator[str]:
    first_in: dict[str, int] = {}
    for index, (row, faces) in enumerate(groups.items()):
        facts = {"row": row, "face": _quoted(faces[0]), "count": len(faces), "most": MAX_FACES}
        if len(faces) < MIN_FACES:
            if index == 0 and any(len(others) >= MIN_FACES for others in groups.values()):
                yield (
                    _("Row %(row)s has only one card, %(face)s. If that is a title, take it out or skip the first row.")
                    % facts
                )
            else:
                yield (
                    _(
                        "Row %(row)s has only one card, %(face)s. Give it a partner, with the same sign between the "
                        "cards in every row, such as a comma."
                    )
                    % facts
                )
            continue
        if len(faces) > MAX_FACES:
            yield _("Row %(row)s has %(count)s cards. The most is %(most)s.") % facts
            continue
        for face in dict.fromkeys(faces):
            facts |= {"face": _quoted(face), "most": MAX_FACE_LENGTH, "first": first_in.setdefault(face, row)}
            if len(face) > MAX_FACE_LENGTH:
                yield _("Row %(row)s: %(face)s is too long. A card holds %(most)s characters.") % facts
            elif first_in[face] != row:
                yield (
                    _("Row %(row)s: %(face)s is in row %(first)s too. Make one row of the two, or change a card.")
                    % facts
                )
    if len(groups) < MIN_GROUPS:
        message = _("A deck needs at least %(least)s rows of cards, and this has %(count)s.")
        yield message % {"least": MIN_GROUPS, "count": len(groups)}
    elif len(groups) > MAX_GROUPS:
        message = _("A deck can have %(most)s rows at most. From row %(row)s on, they do not fit.")
        yield message % {"most": MAX_GROUPS, "row": list(groups)[MAX_GROUPS]}


def _quoted(face: str) -> str:
    shown = Truncator(face).chars(2 * MAX_FACE_LENGTH)
    # Or the number that follows a right-to-left face would jump to its other side.
    turns_text = any(unicodedata.bidirectional(character) in ("R", "AL") for character in shown)
    return f"“\u2068{shown}\u2069”" if turns_text else f"“{shown}”"
