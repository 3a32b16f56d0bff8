"""The site's settings, for the admin and the `site` command alike. Both are in English."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from games.models import SiteSettings
from games.models.site import USUAL_NAME

MAX_KEEP_DAYS = 3650


class TextField(forms.CharField):
    def __init__(self, name: str, **kwargs: Any) -> None:
        longest = getattr(SiteSettings, name).field.max_length
        super().__init__(max_length=longest, required=False, **{"widget": forms.TextInput({"size": 60}), **kwargs})

    def to_python(self, value: Any) -> str:
        text = " ".join(str(value or "").split())
        if any(character < " " or "\ud800" <= character <= "\udfff" for character in text):
            raise forms.ValidationError("This holds a control character, or is not UTF-8.")
        return text


class SwitchField(forms.ChoiceField):
    def __init__(self, label: str, help_text: str, **choices: str) -> None:
        errors = dict.fromkeys(["required", "invalid_choice"], f"This must be {' or '.join(choices)}.")
        widget = forms.RadioSelect({"class": "switch"})
        super().__init__(label=label, help_text=help_text, choices=choices, widget=widget, error_messages=errors)


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime", "Factory"})]


class SiteForm(forms.Form):
    """Its data are the settings as the command takes them: `on` and `off`, not booleans."""

    name = TextField("name", help_text="In the header of every page, such as “Oak Tree School”.")
    contact = TextField("contact", help_text="Whom to ask about the site and its data. On every page.")
    notice = TextField(
        "notice", widget=forms.Textarea({"rows": 3, "cols": 60}), help_text="Plain text, at the foot of every page."
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [("", "Not chosen"), *time_zones()],
        required=False,
        help_text="Today’s run changes at its midnight. The variable SNAP_TIME_ZONE, if it is set, comes first.",
        error_messages={"invalid_choice": "This must name a time zone, such as Europe/Amsterdam."},
    )
    sign_up = SwitchField(
        "Accounts",
        "Nobody needs an account to play. Those that exist keep working.",
        on="Anybody can sign up",
        off="Only staff make accounts",
    )
    strangers = SwitchField(
        "Strangers",
        "Closed means no Find players, public tables, public replays, profiles or leaderboard. "
        "Matches that were public open only for those who were in them, until you switch this back.",
        on="Open: anybody can meet, watch and look up others",
        off="Closed: people meet only by a code or a link",
    )
    typed_names = SwitchField(
        "Names",
        "Switching typed names off replaces those that exist. You will be asked first.",
        on="Players can type a name",
        leaders="Only a club’s leaders type names, for its children",
        off="Every name is made up, such as Brave Comet",
    )
    own_decks = SwitchField(
        "Decks", "Decks that exist can still be played.", on="Anybody can make a deck", staff="Only staff make decks"
    )
    pictures = SwitchField(
        "Pictures",
        "For the cards of a deck. Those that exist still show.",
        on="Anybody with an account can upload",
        staff="Only staff upload",
        off="Nobody uploads",
    )
    keep_days = forms.IntegerField(
        label="Days to keep",
        min_value=0,
        max_value=MAX_KEEP_DAYS,
        help_text="Finished matches, and guests who have nothing else, are erased after so many days. "
        "So is a club in which nobody has played for that long, and for 400 days. 0 keeps them for ever. "
        "You will be asked first.",
    )

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or USUAL_NAME

    def values(self, names: list[str]) -> dict[str, Any]:
        """These settings, as the model holds them."""
        cleaned = {name: self.cleaned_data[name] for name in names}
        values = {name: value == "on" if _is_switch(name) else value for name, value in cleaned.items()}
        if "typed_names" in cleaned:
            values["leaders_type_names"] = cleaned["typed_names"] == "leaders"
        return values


def as_text(settings: SiteSettings) -> dict[str, str]:
    values = {name: getattr(settings, name) for name in SiteForm.base_fields}
    text = {name: ("on" if value else "off") if _is_switch(name) else str(value) for name, value in values.items()}
    return text | {"typed_names": "leaders"} if settings.leaders_type_names and not settings.typed_names else text


def _is_switch(name: str) -> bool:
    return isinstance(getattr(SiteSettings(), name), bool)
