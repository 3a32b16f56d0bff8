"""A club's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Role
from games.models.club import MAX_TITLE_LENGTH, SECRET_LENGTH
from games.models.player import MAX_NAME_LENGTH
from games.services.clubs import name_lists, tables
from games.services.people import names
from games.web.common.fields import SwitchField
from games.web.matches.forms import MAX_ID, NewMatchForm


def _id(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MAX_ID, required=required)


class TitleField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Name of the club"), max_length=MAX_TITLE_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        return names.tidy_name((super().to_python(value) or "")[: names.MAX_TYPED_LENGTH])


class NewClubForm(forms.Form):
    title = TitleField(help_text=_("Such as “Sunday Snap” or “Class 5”."))


class SettingsForm(forms.Form):
    title = TitleField(required=False)
    standings = SwitchField()


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        help_text=_("One on each line, or pasted from a spreadsheet. First names are enough."),
        max_length=name_lists.MAX_TEXT_LENGTH,
        strip=False,
        widget=forms.Textarea({"rows": 9, "autocomplete": "off", "spellcheck": "false"}),
    )
    column = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    checked = SwitchField(widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            try:
                data["list"] = name_lists.read(data["names"], data["column"], checked=bool(data["checked"]))
            except forms.ValidationError as error:
                self.add_error("names", error)
        return data


class MemberForm(forms.Form):
    member = _id()


class RenameForm(MemberForm):
    name = forms.CharField(label=_("Name"), required=False, max_length=MAX_NAME_LENGTH)

    def clean_name(self) -> str:
        return names.clean_name(self.cleaned_data["name"])


class NewCardForm(MemberForm):
    card = forms.CharField(max_length=SECRET_LENGTH, required=False)


class CardsForm(forms.Form):
    member = _id(required=False)
    since = _id(required=False)


class RemoveForm(MemberForm):
    withdraw = SwitchField()


class InviteForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=[(role.value, role.label) for role in (Role.MEMBER, Role.LEADER)],
        required=False,
        empty_value=Role.MEMBER.value,
    )
    child = _id(required=False)


class WithdrawForm(forms.Form):
    invitation = _id(required=False)


class PlayForm(NewMatchForm):
    together = SwitchField()

    def wishes(self) -> tables.Wishes | None:
        """None if it says nothing of the table."""
        data = self.cleaned_data
        given = {name for name in self.fields if self.data.get(name)} - {"name", "animal", "once", "together"}
        if not given:
            return None
        names_a_game = given - {"seats", "bots", "bot_level", "visibility"}
        return tables.Wishes(data["options"] if names_a_game else None, data["seats"], data["bots"], data["bot_level"])
