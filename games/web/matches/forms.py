"""The forms of a match. Every field may be left out, and then takes its default."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Self

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.cards import MAX_PLAYERS
from games.engine.deck import Deck
from games.engine.options import MAX_HANDICAP_MS, BaseOptions
from games.models import Match, Seat
from games.models.stored_options import game_choices
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.decks import built_in, teaching
from games.services.decks.shelf import Shelf
from games.services.matches.lobby import PLAY_NOW_SIZE
from games.variants import GAMES, PRESETS
from games.web.common.fields import AnimalField, NameField, SwitchField
from games.web.matches.options_form import OptionsForm, preset_choices, presets_with

DEFAULT_SIZE = 4
MAX_ID = 2**63 - 1


def _number(low: int, high: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=low, max_value=high, **{"required": False, **kwargs})


class NameForm(forms.Form):
    name = NameField()


class BotForm(forms.Form):
    bot_level = forms.TypedChoiceField(
        label=_("Bots’ level"),
        choices=Seat.Level.choices,
        initial=Seat.Level.STEADY,
        empty_value=Seat.Level.STEADY.value,
        required=False,
    )


class AddBotForm(BotForm):
    up_to = _number(1, MAX_PLAYERS)


class OpeningForm(NameForm, BotForm):
    animal = AnimalField()
    once = forms.CharField(max_length=64, required=False)

    def fingerprint(self) -> str:
        """The same for a repeat of this very form, and empty if it has no `once`."""
        said = [self[name].data for name in self.fields]
        return hashlib.sha256(repr(said).encode()).hexdigest()[:32] if self.cleaned_data["once"] else ""


class RematchForm(NameForm):
    newer_cards = SwitchField()


class FindForm(forms.Form):
    meet = SwitchField()


class JoinForm(NameForm):
    animal = AnimalField()
    shared = SwitchField()
    up_to = _number(1, MAX_PLAYERS)


class LockForm(forms.Form):
    locked = SwitchField()


class LeaveForm(forms.Form):
    seat = _number(0, MAX_PLAYERS - 1)


class SeatForm(forms.Form):
    seat = _number(0, MAX_PLAYERS - 1, required=True)


class GiveUpForm(forms.Form):
    occupant = _number(1, MAX_ID)


class RemoveForm(LeaveForm):
    occupant = _number(1, MAX_ID)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["seat"] is None and self.cleaned_data["occupant"] is None:
            self.add_error("seat", self.fields["seat"].error_messages["required"])


class LetBackForm(forms.Form):
    player = _number(1, MAX_ID, required=True)


class SizeForm(forms.Form):
    seats = _number(1, MAX_PLAYERS, label=_("Seats"), required=True)


class HandicapForm(SeatForm):
    handicap_ms = _number(0, MAX_HANDICAP_MS, required=True)


class NewMatchForm(OptionsForm, OpeningForm):
    usual_preset = "classic"

    preset = forms.ChoiceField(
        label=_("Kind of game"), choices=preset_choices(PRESETS), initial=usual_preset, required=False
    )
    seats = _number(1, MAX_PLAYERS, label=_("Seats"), initial=DEFAULT_SIZE)
    bots = _number(0, MAX_PLAYERS - 1, label=_("Bots"), initial=0)
    visibility = forms.ChoiceField(
        label=_("Who can find it"), choices=Match.Visibility.choices, initial=Match.Visibility.LINK, required=False
    )
    # What is left empty here comes from the preset, and what belongs to another game goes unused.
    game = forms.ChoiceField(label=_("Game"), choices=game_choices, required=False)
    tables = forms.MultipleChoiceField(
        label=_("Which tables"),
        help_text=_("None chosen means 2 to 10."),
        widget=forms.CheckboxSelectMultiple,
        choices=[(table, table) for table in teaching.TABLES],
        required=False,
    )
    deck = forms.CharField(label=_("Deck"), max_length=64, required=False)

    def __init__(self, *args: Any, shelf: Shelf | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.shelf = shelf or Shelf()
        self._named_deck: Deck | None = None

    @classmethod
    def asked_for(cls, query: Mapping[str, Any], shelf: Shelf) -> Self:
        """A blank form, with the preset and the deck that a link names."""
        deck = None
        with suppress(Refused):
            deck = shelf.open(query["deck"]) if query.get("deck") else None
        preset = query.get("preset") if query.get("preset") in PRESETS else None
        initial = {
            "deck": deck and deck.key,
            "preset": preset or (next(iter(presets_with(deck))) if deck else cls.usual_preset),
        }
        form = cls(initial=initial, shelf=shelf)
        form._named_deck = deck
        return form

    def offered_decks(self) -> list[Deck]:
        """Ours, the person's own, and the one that a link has named."""
        own = (made.deck for made in self.shelf.own() if not made.removed)
        decks = [*built_in.DECKS.values(), *own, *filter(None, [self._named_deck])]
        return list({deck.key: deck for deck in decks}.values())

    def clean_visibility(self) -> str:
        visibility: str = self.cleaned_data["visibility"]
        if visibility == Match.Visibility.PUBLIC and not site.current().strangers:
            raise forms.ValidationError(site.no_strangers().message)
        return visibility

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
        if self.errors:
            return data
        data["seats"], data["bots"] = self._seats_and_bots(data["seats"], data["bots"])
        data["visibility"] = data["visibility"] or Match.Visibility.LINK
        data["options"] = chosen = self._options(data)
        if data["seats"] < chosen.game.min_players:
            self.add_error("seats", _("This game needs two seats or more."))
        elif data["bots"] >= data["seats"]:
            self.add_error("bots", _("There must be fewer bots than seats, so that one is left for you."))
        if data["visibility"] == Match.Visibility.PUBLIC and chosen.deck and not built_in.is_ours(chosen.deck):
            self.add_error("visibility", _("A table with a home-made deck cannot be public. Share its link instead."))
        if fault := chosen.fault:
            self.add_error(fault.name, _(fault.in_a_form))
        return data

    def _seats_and_bots(self, seats: int | None, bots: int | None) -> tuple[int, int]:
        return seats or DEFAULT_SIZE, bots or 0

    def _options(self, data: dict[str, Any]) -> BaseOptions:
        preset = PRESETS[data["preset"] or self.usual_preset]
        if data["game"] and data["game"] != preset.game.name:
            preset = next(iter(GAMES[data["game"]].presets.values()))
        chosen = {field: data[field] for field in preset.__struct_fields__ if data.get(field) not in (None, "")}
        if "deck" in chosen:
            chosen.setdefault("pace_ms", max(preset.pace_ms, chosen["deck"].pace_ms))
        return msgspec.structs.replace(preset, **chosen)


class PlayNowForm(NewMatchForm):
    usual_preset = "quick"

    def _seats_and_bots(self, seats: int | None, bots: int | None) -> tuple[int, int]:
        """Nobody else is coming, so either of the two says what the other is."""
        seats = seats or (PLAY_NOW_SIZE if bots is None else bots + 1)
        return seats, seats - 1 if bots is None else bots
