from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.player import MAX_NAME_LENGTH
from games.services.names import clean_name


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"maxlength": MAX_NAME_LENGTH, "autocomplete": "nickname"})
        super().__init__(**{"label": _("Your name"), "required": False, "widget": widget, **kwargs})

    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


class SwitchField(forms.BooleanField):
    """A checkbox that can also say "off", or nothing: a preset's default may be on.

    A page sends a hidden "off" ahead of the box, and the last value counts.
    """

    class Widget(forms.CheckboxInput):
        def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
            return data.get(name)

        def __init__(self) -> None:
            super().__init__(check_test=lambda value: value in (True, "on"))

        def format_value(self, value: Any) -> None:
            return None

    widget = Widget

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> bool | None:
        if value in self.empty_values:
            return None
        answer = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}.get(str(value).lower())
        if answer is None:
            raise forms.ValidationError(_("This must be on or off."))
        return answer
