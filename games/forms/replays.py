"""Choosing among replays, and opening a log from a file."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.models.player import MAX_NAME_LENGTH
from games.record.log import MAX_BYTES, Log, LogError
from games.record.verify import accept
from games.rules.cards import MAX_PLAYERS, MIN_PLAYERS

ANY = ("", _("Any"))


class FilterForm(forms.Form):
    player = forms.CharField(
        label=_("Player"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"type": "search"})
    )
    mode = forms.ChoiceField(label=_("Mode"), required=False, choices=[ANY, *Match.Mode.choices])
    size = forms.TypedChoiceField(
        label=_("Players"),
        required=False,
        choices=[ANY, *((size, size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1))],
        coerce=int,
        empty_value=None,
    )


class OpenLogForm(forms.Form):
    log = forms.FileField(
        label=_("Match log"),
        help_text=_("A file that was downloaded from a replay, up to 20 MB. It is shown to you, and not kept."),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,.txt,application/json", "data-max-bytes": MAX_BYTES}),
    )

    def clean_log(self) -> Log:
        try:
            return accept(self.cleaned_data["log"].read(MAX_BYTES + 1))
        except LogError as error:
            raise forms.ValidationError(
                _("This file cannot be replayed: %(cause)s."), params={"cause": error}
            ) from error
