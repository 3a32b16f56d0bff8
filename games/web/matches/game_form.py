"""What is played: a game, its two switches, a deck, and any option that differs from what those give."""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.engine.deck import Deck
from games.engine.options import BaseOptions
from games.models.stored_options import game_choices
from games.services.common.refusals import Refused
from games.services.decks import built_in, teaching
from games.services.decks.shelf import Shelf
from games.variants import GAMES, PRESETS
from games.web.common.fields import SwitchField
from games.web.matches.options_form import OptionsForm, preset_choices, presets_with


class GameForm(OptionsForm):
    usual_preset = "classic"
    games = GAMES

    preset = forms.ChoiceField(label=_("Kind of game"), choices=preset_choices(PRESETS), required=False)
    # What is left empty here comes from the preset, and what belongs to another game goes unused.
    game = forms.ChoiceField(label=_("Game"), choices=game_choices, required=False)
    short = SwitchField(label=_("Short"))
    junior = SwitchField(label=_("Junior"))
    tables = forms.MultipleChoiceField(
        label=_("Which tables"),
        help_text=_("None chosen means 2 to 10."),
        widget=forms.CheckboxSelectMultiple,
        choices=[(table, table) for table in teaching.TABLES],
        required=False,
    )
    deck = forms.CharField(label=_("Deck"), max_length=64, required=False)

    def __init__(self, *args: Any, shelf: Shelf | None = None, named_deck: Deck | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.shelf = shelf or Shelf()
        self._named_deck = named_deck

    @classmethod
    def asked_for(cls, query: Mapping[str, Any], shelf: Shelf) -> Self:
        """A blank form, with the preset and the deck that a link names."""
        deck = None
        with suppress(Refused):
            deck = shelf.open(query["deck"]) if query.get("deck") else None
        usual = next(iter(presets_with(deck))) if deck else cls.usual_preset
        options = PRESETS.get(query.get("preset", ""), PRESETS[usual])
        initial = {
            "deck": deck and deck.key,
            "game": options.game.name,
            "short": "on" if options.game.is_short(options) else "",
            "junior": "on" if options.junior else "",
        }
        return cls(initial=initial, shelf=shelf, named_deck=deck)

    def offered_decks(self) -> list[Deck]:
        """Ours, the person's own, and the one that a link or the table has named."""
        own = (made.deck for made in self.shelf.own() if not made.removed)
        decks = [*(entry.deck for entry in built_in.listed()), *own, *filter(None, [self._named_deck])]
        return list({deck.key: deck for deck in decks}.values())

    def clean_deck(self) -> Deck | None:
        key = self.cleaned_data["deck"]
        if key == "times" and (tables := self.cleaned_data.get("tables")):
            key = "-".join([key, *tables])
        try:
            deck = self.shelf.open(key) if key else None
        except Refused as refusal:
            if refusal.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
            raise forms.ValidationError(refusal.message) from refusal
        self._named_deck = deck if key == self.cleaned_data["deck"] else None
        return deck

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["options"] = self._options(data)
            if fault := data["options"].fault:
                self.add_error(fault.name, _(fault.in_a_form))
        return data

    def _options(self, data: dict[str, Any]) -> BaseOptions:
        name = data["preset"] or self.usual_preset
        game = GAMES[data["game"]] if data["game"] else PRESETS[name].game
        if data["junior"] or name not in game.presets:
            name = game.preset_for(junior=bool(data["junior"]))
        preset = game.short[name] if data["short"] and name in game.short else PRESETS[name]
        chosen = {field: data[field] for field in preset.__struct_fields__ if data.get(field) not in (None, "")}
        if "deck" in chosen:
            chosen.setdefault("pace_ms", max(preset.pace_ms, chosen["deck"].pace_ms))
        return replace(preset, **chosen)
