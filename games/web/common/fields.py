from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.animals import Animal
from games.models.player import MAX_NAME_LENGTH
from games.services.people.names import clean_name, is_allowed


class NameField(forms.CharField):
    def __init__(self, *, filtered: bool = True, **kwargs: Any) -> None:
        self.filtered = filtered
        # At a shared device, a browser would suggest the name of the child before.
        widget = forms.TextInput({"maxlength": MAX_NAME_LENGTH, "autocomplete": "off"})
        super().__init__(**{"label": _("Your name"), "required": False, "widget": widget, **kwargs})

    def to_python(self, value: Any) -> str:
        """Where names are made up, a typed one counts as left out, so that a page from before still works."""
        typed = super().to_python(value) or ""
        if not typed or is_allowed(typed):
            return clean_name(typed, filtered=self.filtered)
        if self.required:
            raise forms.ValidationError(_("Every name on this site is made up. Please pick one of those."))
        return ""


class AnimalField(forms.ChoiceField):
    def __init__(self, *, required: bool = False) -> None:
        super().__init__(label=_("Animal"), choices=Animal.choices, required=required)


class SwitchField(forms.Field):
    """Takes "on", "off" or nothing. A checkbox cannot tell the last two apart, and a preset's default may be on."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> bool | None:
        if value in self.empty_values:
            return None
        answer = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}.get(str(value).lower())
        if answer is None:
            raise forms.ValidationError(_("This must be on or off."))
        return answer
