import re
from pathlib import PurePath
from typing import Any

import msgspec
from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from games.engine.deck import MAX_TITLE_LENGTH, Cell, Face
from games.services.common import spreadsheets
from games.services.decks import groups, languages
from games.services.decks.lists import draft as drafts
from games.services.decks.lists import encodings, separators, sheets, workbooks
from games.services.people.names import MAX_TYPED_LENGTH, tidy_name
from games.web.common.fields import SwitchField

MAX_TEXT_LENGTH = 100_000
# A workbook may have pictures in it. A character of text takes four bytes at most.
MAX_WORKBOOK_BYTES, MAX_TEXT_BYTES = 10 * 1024 * 1024, 4 * MAX_TEXT_LENGTH


def _tidy(typed: str) -> str:
    return tidy_name(typed.strip()[:MAX_TYPED_LENGTH])


class ListForm(forms.Form):
    """Gives the `draft` of some rows or, in their place, of a file. The other fields answer what a list leaves open."""

    draft: drafts.Draft | None = None
    # The one that was used, if the list was text.
    separator_used = ""

    rows = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    separator = forms.ChoiceField(choices=separators.LABELS | {separators.ASK: ""}, required=False)
    encoding = forms.ChoiceField(choices=encodings.ENCODINGS, required=False)
    sheet = forms.IntegerField(min_value=1, max_value=sheets.MAX_SHEETS, required=False)
    heading = SwitchField()
    columns = forms.RegexField(r"\A[0-9]{1,2}(, ?[0-9]{1,2})*\Z", required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("file"):
            self.errors.pop("rows", None)
        if self.errors:
            return
        table = self._from_file(data["file"]) if data["file"] else self._from_text(data["rows"])
        if sum(len(cell) for row in table.rows for cell in row) > MAX_TEXT_LENGTH:
            raise _too_much()
        table.rows = [[cell and _tidy(cell) for cell in row] for row in table.rows]
        columns = [int(each) for each in data["columns"].split(",") if each]
        self.draft, self.separator_used = drafts.make(table, heading=data["heading"], columns=columns), table.separator

    def file_title(self) -> str:
        file = self.cleaned_data.get("file")
        return _tidy(PurePath(file.name).stem)[:MAX_TITLE_LENGTH] if file else ""

    def _from_file(self, file: UploadedFile) -> drafts.Table:
        data = file.read(MAX_WORKBOOK_BYTES + 1)
        if len(data) > (MAX_WORKBOOK_BYTES if workbooks.is_workbook(data) else MAX_TEXT_BYTES):
            raise forms.ValidationError(_("This file is far too large for a deck."))
        if workbooks.is_workbook(data):
            table = drafts.Table(workbooks.read(data, self.cleaned_data["sheet"]))
            # A list that was pasted into one column, perhaps beside its numbers, still has its signs in it.
            lines = ["\t".join(" ".join(cell.split()) for cell in row if cell) for row in table.rows]
            if any("\t" in re.sub(r"\A\d+[.)]?\t", "", line) for line in lines):
                return table
            return self._from_text("\n".join(lines))
        table = self._from_text(encodings.decode(data, self.cleaned_data["encoding"]))
        table.rows = [[spreadsheets.unguarded(cell) for cell in row] for row in table.rows]
        return table

    def _from_text(self, text: str) -> drafts.Table:
        if len(text) > MAX_TEXT_LENGTH:
            raise _too_much()
        return separators.split(text, self.cleaned_data["separator"])


class SentCell(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    picture: str = ""
    lang: str = ""


class DeckForm(ListForm):
    """Gives `title` and `groups`. The editor sends its ticked cells as `groups`, and a program may send a list."""

    title = forms.CharField(max_length=MAX_TITLE_LENGTH, required=False)
    groups = forms.CharField(required=False, max_length=5 * MAX_TEXT_LENGTH)

    def clean_groups(self) -> dict[int, list[Cell]] | None:
        if not self.cleaned_data["groups"]:
            return None
        try:
            rows = msgspec.json.decode(self.cleaned_data["groups"], type=list[list[str | SentCell]])
        except msgspec.DecodeError as error:
            raise forms.ValidationError(f"groups: {error}") from error
        if len(rows) > 2 * drafts.MAX_LINES:
            raise drafts.too_many_rows()
        return {number: [cell for each in row if (cell := _cell(each))] for number, row in enumerate(rows, 1)}

    def clean(self) -> None:
        data = self.cleaned_data
        data["title"] = _tidy(data.get("title", "")) or self.file_title() or str(_("My deck"))
        rows: Any = data.get("groups")
        if rows is None:
            super().clean()
            if self.draft is None:
                return
            if self.draft.doubts:
                raise forms.ValidationError(self.draft.doubts)
            rows = self.draft.ticked()
        data["groups"] = groups.checked(rows)


def _cell(sent: str | SentCell) -> Cell:
    if isinstance(sent, str):
        return _tidy(sent)
    if sent.lang and sent.lang not in languages.CODES:
        raise forms.ValidationError(_("Snap does not know the language “%(code)s”.") % {"code": _tidy(sent.lang[:20])})
    if sent.picture and not _tidy(sent.text):
        raise forms.ValidationError(_("Give this picture a name."))
    return (text := _tidy(sent.text)) and Face(0, text, picture=sent.picture, lang=sent.lang).cell


def _too_much() -> forms.ValidationError:
    return forms.ValidationError(_("This is far too much text for a deck."))
