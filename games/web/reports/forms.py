from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from games.models import Match, Player, Report, Seat
from games.models.deck import KEY
from games.services.moderation.seats import is_person

WHOLE_MATCH, DECK = "match", "deck"


class ReasonForm(forms.Form):
    """Only choices: a child cannot be talked into typing anything here."""

    reason = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=Report.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Please choose what is wrong.")),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reason = self.fields["reason"]
        assert isinstance(reason, forms.ChoiceField)
        reason.choices = [choice for choice in Report.Reason.choices if self.offers(choice[0])]

    def offers(self, reason: str) -> bool:
        return reason != Report.Reason.CARDS


class DeckReportForm(ReasonForm):
    def offers(self, reason: str) -> bool:
        return reason in (Report.Reason.NAME, Report.Reason.CARDS, Report.Reason.OTHER)


def _is_ghost_of(seat: Seat, sender: Player | AnonymousUser) -> bool:
    return sender.pk is not None and seat.ghost_of_id == sender.pk


def _label(seat: Seat) -> str:
    return _("%(name)s (ghost)") % {"name": seat.name} if seat.is_ghost else seat.name


class ReportForm(ReasonForm):
    about = forms.ChoiceField(
        label=_("Who is it about?"),
        widget=forms.RadioSelect,
        required=False,
        error_messages={"invalid_choice": _("That player has left the table. Please choose again.")},
    )
    field_order = ["about", "reason"]

    def __init__(self, match: Match, sender: Player | AnonymousUser, *args: Any, **kwargs: Any) -> None:
        self.has_home_made_deck = bool(KEY.fullmatch(match.deck_key))
        super().__init__(*args, **kwargs)
        own = [*match.seats_of(sender), *(seat for seat in match.seats.all() if _is_ghost_of(seat, sender))]
        # By row and not by number: in a waiting room, somebody else may have that number by the time this is sent.
        self.seats = {str(seat.pk): seat for seat in match.seats.all() if is_person(seat) and seat not in own}
        seated = {seat.player_id for seat in match.seats.all()}
        for player in match.removed.all():
            if player.pk not in seated and player != sender:
                self.seats[f"removed-{player.pk}"] = Seat(player=player, name=player.name)
        about = self.fields["about"]
        assert isinstance(about, forms.ChoiceField)
        people = [(key, _label(seat)) for key, seat in self.seats.items()]
        deck = [(DECK, _("The deck"))] if self.has_home_made_deck else []
        about.choices = [*people, *deck, (WHOLE_MATCH, _("The whole match"))]
        about.initial = WHOLE_MATCH

    def offers(self, reason: str) -> bool:
        return self.has_home_made_deck or super().offers(reason)

    @property
    def is_about_deck(self) -> bool:
        return bool(self["about"].data == DECK or self.cleaned_data["reason"] == Report.Reason.CARDS)

    def clean_about(self) -> Seat | None:
        return self.seats.get(self.cleaned_data["about"])
