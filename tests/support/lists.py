"""Lists, sent as the editor and as a program send them."""

import io

import xlsxwriter
from django.core.exceptions import NON_FIELD_ERRORS
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine.deck import MAX_FACE_LENGTH, MAX_FACES, MAX_GROUPS
from games.web.decks.forms import DeckForm, ListForm


def sent(rows, kind=DeckForm, **fields):
    """Bytes go as a file."""
    files = {"file": SimpleUploadedFile("Week 3.csv", rows)} if isinstance(rows, bytes) else {}
    return kind(fields | ({} if files else {"rows": rows}), files)


def groups(rows, /, **fields):
    form = sent(rows, **fields)
    assert form.is_valid(), form.errors
    return form.cleaned_data["groups"]


def refusal(rows, **fields):
    (errors,) = sent(rows, **fields).errors.values()
    return " ".join(errors)


def draft(rows, **fields):
    form = sent(rows, ListForm, **fields)
    assert form.is_valid(), form.errors
    return form.draft


def ticked(rows, **fields):
    return list(draft(rows, **fields).ticked().values())


def answers(rows, field):
    """The sample of each answer to the editor's question."""
    (question,) = sent(rows, ListForm).errors.as_data()[NON_FIELD_ERRORS]
    assert question.field == field
    return {answer.value: answer.sample for answer in question.answers}


def xlsx(*sheets):
    """A cell may be a value with its number format."""
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for down, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                for across, cell in row.items() if isinstance(row, dict) else enumerate(row):
                    value, style = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(down, across, value, book.add_format({"num_format": style}))
    return file.getvalue()


def largest_groups(seed=0):
    """As many faces as a deck may have, each as long as a face may be."""
    return [
        [f"{seed}.{group}.{face} ".ljust(MAX_FACE_LENGTH, "w") for face in range(MAX_FACES)]
        for group in range(MAX_GROUPS)
    ]
