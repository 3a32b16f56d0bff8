"""The rows of a workbook, which `sheets` reads in a process of its own."""

import json
import subprocess
import sys
import threading

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.services.common import locales
from games.services.decks.lists import sheets
from games.services.decks.lists.draft import MAX_LINES, too_many_rows
from games.services.decks.lists.questions import Answer, Question, Rows, sample

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LONGEST_WAIT_S, LONGEST_READING_S = 8, 15

_one_reader = threading.Lock()


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read(data: bytes, sheet: int | None = None) -> Rows:
    """Sheets count from 1, and one has to be named only if several have something in them."""
    found = _sheets_of(data)
    answers = [
        Answer(str(number), name, shown)
        for number, (name, rows) in enumerate(found, 1)
        if sheet in (None, number) and (shown := sample(rows))
    ]
    if len(answers) > 1:
        raise Question("sheet", _("This file has several sheets. Which one has your list?"), answers)
    rows = found[int(answers[0].value) - 1][1] if answers else []
    if any(rows[MAX_LINES:]):
        raise too_many_rows()
    return rows[:MAX_LINES]


def _sheets_of(data: bytes) -> list[tuple[str, Rows]]:
    if not _one_reader.acquire(timeout=LONGEST_WAIT_S):
        raise ValidationError(_("The site is busy with other files. Please try again."))
    try:
        command = [sys.executable, "-P", sheets.__file__, locales.point()]
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_READING_S)
    except subprocess.TimeoutExpired as error:
        raise _too_large() from error
    finally:
        _one_reader.release()
    if done.returncode == sheets.EXIT_TOO_LARGE:
        raise _too_large()
    if done.returncode:
        raise ValidationError(
            _("This file is damaged, locked, or not .xlsx or .ods. Copy its rows, and paste them here.")
        )
    return [(name, rows) for name, rows in json.loads(done.stdout)]


def _too_large() -> ValidationError:
    message = _("This workbook is too large: the most is %(most)s MiB, unpacked. Copy your rows, and paste them here.")
    return ValidationError(message % {"most": sheets.MAX_UNPACKED_MIB})
