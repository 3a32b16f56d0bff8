"""Choosing among replays, and opening a log from a file."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from games.engine.cards import MAX_PLAYERS
from games.engine.log import MAX_BYTES, Log, LogError
from games.engine.options import BaseOptions
from games.engine.verifier import accept
from games.models.player import MAX_NAME_LENGTH
from games.models.stored_options import game_choices
from games.variants import CHOICES, GAMES, PRESETS
from games.web.matches.options_form import labelled

ANY = ("", _("Any"))
USUAL_SIZE = 4


class FilterForm(forms.Form):
    player = forms.CharField(
        label=_("Player"), required=False, max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"type": "search"})
    )
    game = forms.ChoiceField(label=_("Game"), required=False, choices=[ANY, *game_choices()])
    mode = forms.ChoiceField(label=_("Mode"), required=False, choices=[ANY, *labelled(CHOICES["mode"])])
    size = forms.TypedChoiceField(
        label=pgettext_lazy("how many", "Players"),
        required=False,
        choices=[ANY, *((size, size) for size in range(1, MAX_PLAYERS + 1))],
        coerce=int,
        empty_value=None,
    )

    def simulated(self) -> tuple[BaseOptions, int] | None:
        """The options and size of a match that would be found, unless there can be none."""
        wanted = self.cleaned_data if self.is_valid() else {}
        game, mode, size = wanted.get("game"), wanted.get("mode"), wanted.get("size") or USUAL_SIZE
        timed = (options for options in PRESETS.values() if options.longest_ms() and size >= options.game.min_players)
        kinds = (kind for kind in timed if game in (None, "", kind.game.name))
        fitting = (replace(kind, mode=mode) for kind in kinds if kind.game.has_option("mode")) if mode else kinds
        return next(((kind, size) for kind in fitting), None)


class MomentForm(forms.Form):
    at = forms.IntegerField(required=False, min_value=1)


class OpenLogForm(forms.Form):
    log = forms.FileField(
        label=_("Match log"),
        help_text=_("A file that was downloaded from a replay, up to 20 MB. It is shown to you, and not kept."),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,.txt,application/json", "data-max-bytes": MAX_BYTES}),
    )

    def clean_log(self) -> Log:
        try:
            return accept(self.cleaned_data["log"].read(MAX_BYTES + 1), GAMES)
        except LogError as error:
            raise forms.ValidationError(
                _("This file cannot be replayed: %(cause)s."), params={"cause": error}
            ) from error
