"""Choosing among replays, and opening a log from a file."""

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.models import Match
from games.models.player import MAX_NAME_LENGTH
from games.play.game import GAMES
from games.play.options import PRESETS, AnyOptions, OnePileOptions
from games.record.log import MAX_BYTES, Log, LogError
from games.record.verify import accept
from games.rules.cards import MAX_PLAYERS

ANY = ("", _("Any"))
USUAL_SIZE = 4


class FilterForm(forms.Form):
    player = forms.CharField(
        label=_("Player"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"type": "search"})
    )
    game = forms.ChoiceField(label=_("Game"), required=False, choices=[ANY, *Match.Game.choices])
    mode = forms.ChoiceField(label=_("Mode"), required=False, choices=[ANY, *Match.Mode.choices])
    size = forms.TypedChoiceField(
        label=_("Players"),
        required=False,
        choices=[ANY, *((size, size) for size in range(1, MAX_PLAYERS + 1))],
        coerce=int,
        empty_value=None,
    )

    def simulated(self) -> tuple[AnyOptions, int] | None:
        """The options and size of a match that would be found, unless there can be none."""
        wanted = self.cleaned_data if self.is_valid() else {}
        game, mode, size = wanted.get("game"), wanted.get("mode"), wanted.get("size") or USUAL_SIZE
        quick = PRESETS["quick"]
        kinds: list[AnyOptions] = [replace(quick, mode=mode)] if mode else [quick, OnePileOptions()]
        fitting = (kind for kind in kinds if game in (None, "", kind.game) and size >= GAMES[kind.game].min_players)
        return next(((kind, size) for kind in fitting), None)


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
