from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from games.models import Match, Player, Report, Seat

WHOLE_MATCH = "match"


class ReasonForm(forms.Form):
    """Only choices: a child cannot be talked into typing anything here."""

    reason = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=Report.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Please choose what is wrong.")),
    )


class ReportForm(ReasonForm):
    about = forms.ChoiceField(
        label=_("Who is it about?"),
        widget=forms.RadioSelect,
        required=False,
        error_messages={"invalid_choice": _("That player has left the table. Please choose again.")},
    )
    field_order = ["about", "reason"]

    def __init__(self, match: Match, sender: Player | AnonymousUser, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = match.seats_of(sender)
        # By row and not by number: in a waiting room, somebody else may have that number by the time this is sent.
        self.seats = {str(seat.pk): seat for seat in match.seats.all() if not seat.is_bot and seat not in own}
        seated = {seat.player_id for seat in match.seats.all()}
        for player in match.removed.all():
            if player.pk not in seated and player != sender:
                self.seats[f"removed-{player.pk}"] = Seat(player=player, name=player.name)
        about = self.fields["about"]
        assert isinstance(about, forms.ChoiceField)
        about.choices = [*((key, seat.name) for key, seat in self.seats.items()), (WHOLE_MATCH, _("The whole match"))]
        about.initial = WHOLE_MATCH

    def clean_about(self) -> Seat | None:
        return self.seats.get(self.cleaned_data["about"])
