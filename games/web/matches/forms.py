"""The forms of a match. Every field may be left out, and then takes its default."""

import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.bots import FIRST_LEVEL
from games.engine.cards import MAX_PLAYERS
from games.engine.options import MAX_HANDICAP_MS
from games.models import Match, Seat
from games.services.common import site
from games.services.decks import built_in
from games.services.matches.lobby import PLAY_NOW_SIZE
from games.web.common.fields import AnimalField, NameField, SwitchField
from games.web.matches.game_form import GameForm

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
        initial=FIRST_LEVEL,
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


class NewMatchForm(GameForm, OpeningForm):
    seats = _number(1, MAX_PLAYERS, label=_("Seats"), initial=DEFAULT_SIZE)
    bots = _number(0, MAX_PLAYERS - 1, label=_("Bots"), initial=0)
    visibility = forms.ChoiceField(
        label=_("Who can find it"), choices=Match.Visibility.choices, initial=Match.Visibility.LINK, required=False
    )

    def clean_visibility(self) -> str:
        visibility: str = self.cleaned_data["visibility"]
        if visibility == Match.Visibility.PUBLIC and not site.current().strangers:
            raise forms.ValidationError(site.no_strangers().message)
        return visibility

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if (chosen := data.get("options")) is None:
            return data
        data["seats"], data["bots"] = self._seats_and_bots(data["seats"], data["bots"])
        data["visibility"] = data["visibility"] or Match.Visibility.LINK
        if data["seats"] < chosen.game.min_players:
            self.add_error("seats", _("This game needs two seats or more."))
        elif data["bots"] >= data["seats"]:
            self.add_error("bots", _("There must be fewer bots than seats, so that one is left for you."))
        if data["visibility"] == Match.Visibility.PUBLIC and chosen.deck and not built_in.is_ours(chosen.deck):
            self.add_error("visibility", _("A table with a home-made deck cannot be public. Share its link instead."))
        return data

    def _seats_and_bots(self, seats: int | None, bots: int | None) -> tuple[int, int]:
        return seats or DEFAULT_SIZE, bots or 0


class PlayNowForm(NewMatchForm):
    usual_preset = "quick"

    def _seats_and_bots(self, seats: int | None, bots: int | None) -> tuple[int, int]:
        """Nobody else is coming, so either of the two says what the other is."""
        seats = seats or (PLAY_NOW_SIZE if bots is None else bots + 1)
        return seats, seats - 1 if bots is None else bots
