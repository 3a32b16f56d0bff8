from pathlib import PurePath
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.deck import MAX_TITLE_LENGTH
from games.services.common import spreadsheets
from games.services.decks.rows import MAX_TEXT_LENGTH, Rows, decode, groups_of, join, split
from games.services.people.names import MAX_TYPED_LENGTH, tidy_name
from games.web.common.fields import SwitchField

MAX_FILE_BYTES = 256 * 1024


def _tidy(typed: str) -> str:
    return tidy_name(typed.strip()[:MAX_TYPED_LENGTH])


class DeckForm(forms.Form):
    """Gives `title` and `groups`. A file takes the place of the rows, and its own come back in their box."""

    title = forms.CharField(
        label=_("Title"), max_length=MAX_TITLE_LENGTH, required=False, widget=forms.TextInput({"dir": "auto"})
    )
    rows = forms.CharField(
        label=_("Cards"),
        help_text=_("One pair on each row, with a comma between. You can paste rows from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 8,
                "placeholder": "7 × 8, 56\n½, 50%",
                "dir": "auto",
                "spellcheck": "false",
                "autocapitalize": "none",
                "autocorrect": "off",
            }
        ),
    )
    file = forms.FileField(
        label=_("Or choose a CSV file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"}),
    )
    heading = SwitchField(label=_("Skip the first row: it is a heading"))

    @classmethod
    def filled_with(cls, title: str, groups: Rows) -> Self:
        return cls(initial={"title": title[:MAX_TITLE_LENGTH], "rows": join(groups)})

    def clean_file(self) -> str | None:
        file = self.cleaned_data["file"]
        if file is None:
            return None
        text = decode(file.read(MAX_FILE_BYTES)) if file.size <= MAX_FILE_BYTES else None
        if text is None or len(text) > MAX_TEXT_LENGTH:
            raise forms.ValidationError(_("This file is far too large for a deck."))
        self._show(rows=text, title=self.cleaned_data.get("title", self["title"].data) or _title_from(file.name))
        return text

    def clean(self) -> None:
        data = self.cleaned_data
        data["title"] = _tidy(self["title"].data or "")[:MAX_TITLE_LENGTH] or str(_("My deck"))
        if self.has_error("file") or self.has_error("heading") or (self.has_error("rows") and not data["file"]):
            return
        try:
            data["groups"] = groups_of(self._cells(), heading=bool(data["heading"]))
        except forms.ValidationError as error:
            self.add_error("rows", error)

    def _cells(self) -> Rows:
        if (text := self.cleaned_data["file"]) is None:
            if len(text := self.cleaned_data["rows"]) > MAX_TEXT_LENGTH:
                raise forms.ValidationError(_("This is far too much text for a deck."))
            return [[_tidy(cell) for cell in row] for row in split(text)]
        cells = [[_tidy(spreadsheets.unguarded(cell)) for cell in row] for row in split(text)]
        self._show(rows=join(cells).rstrip())
        return cells

    def _show(self, **values: Any) -> None:
        self.data = dict(self.data.items()) | values


def _title_from(file_name: str) -> str:
    return PurePath(file_name).stem[:MAX_TITLE_LENGTH]
