"""A field for each option that some game offers, made from the option's type."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import inspect
from msgspec.structs import replace

from games.engine.deck import Deck
from games.engine.options import BaseOptions, Choice
from games.variants import CHOICES, GAMES, PRESETS
from games.web.common.fields import SwitchField


class Offer(NamedTuple):
    field: forms.BoundField
    choice: Choice
    # The names of the games that have it. Empty if all do.
    games: str


def games_with(option: str) -> str:
    names = [name for name, game in GAMES.items() if game.has_option(option)]
    return "" if len(names) == len(GAMES) else " ".join(names)


def preset_choices(names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, _(PRESETS[name].title)) for name in names]


def presets_with(deck: Deck) -> dict[str, BaseOptions]:
    """The presets that can be played with this deck."""
    return {name: replace(options, deck=deck) for name, options in PRESETS.items() if options.game.has_facts}


def _field(choice: Choice) -> forms.Field:
    options: Any = inspect.type_info(next(game.options for game in GAMES.values() if game.has_option(choice.name)))
    label = _(choice.label)
    match next(field.type for field in options.fields if field.name == choice.name):
        case inspect.BoolType():
            return SwitchField(label=label)
        case inspect.IntType(ge=low, le=high):
            return forms.IntegerField(label=label, min_value=low, max_value=high, required=False)
        case _:
            return forms.ChoiceField(label=label, choices=labelled(choice), required=False)


def labelled(choice: Choice) -> list[tuple[str, Any]]:
    return [(value, _(label)) for value, label in choice.labels.items()]


class OptionsForm(forms.Form):
    def offers(self) -> dict[str, list[Offer]]:
        """By the section of the page."""
        found: dict[str, list[Offer]] = {}
        for name, choice in CHOICES.items():
            found.setdefault(choice.section, []).append(Offer(self[name], choice, games_with(name)))
        return found

    def games_with_decks(self) -> str:
        return games_with("deck")


OptionsForm.declared_fields.update({name: _field(choice) for name, choice in CHOICES.items()})
