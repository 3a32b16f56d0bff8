"""Erasing many matches at once. These are no row actions, since one of those is a single transaction."""

import time
from datetime import date

from django import forms
from django.contrib import messages
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.admin.actions import staff
from games.admin.pages import ask_first, form_page, is_confirmed
from games.models import Match, Player
from games.services.retention import erasing, lots

# Well within the minute after which a proxy gives up.
AT_A_TIME_S = 20
WHAT_STAYS = "No rating changes. Matches that are under way stay, and so do the players."


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date) -> None:
        super().validate(value)
        if not 2000 <= value.year <= 2999:
            raise forms.ValidationError("Choose a year from 2000 to 2999.")


class PeriodForm(forms.Form):
    first = DayField(label="First day")
    last = DayField(label="Last day")

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["last"] < self.cleaned_data["first"]:
            self.add_error("last", "The last day comes before the first.")


def erase_period(request: HttpRequest) -> HttpResponse:
    _require_right(request)
    form = PeriodForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        intro = "Erases every match that ended on or between these days. You will be told how many, and asked."
        return form_page(request, "Erase a period’s matches", form, "Count them", intro=intro)
    whose = "from {first:%d %b %Y} to {last:%d %b %Y}".format(**form.cleaned_data)
    return _erase(request, erasing.of_period(**form.cleaned_data), whose, whose)


def erase_of_player(request: HttpRequest, pk: int) -> HttpResponse:
    _require_right(request)
    player = get_object_or_404(Player, pk=pk)
    intro = "Whole matches go, so the others who played in them lose them too."
    # The History must not bring the name back.
    return _erase(request, erasing.of_player(player), f"of {player}", f"of player {pk}", intro)


def _require_right(request: HttpRequest) -> None:
    if not request.user.has_perm("games.delete_match"):
        raise PermissionDenied


def _erase(
    request: HttpRequest, matches: QuerySet[Match], whose: str, for_history: str, intro: str = ""
) -> HttpResponse:
    title = f"Erase the matches {whose}?"
    if is_confirmed(request):
        until_s = time.monotonic() + AT_A_TIME_S
        # Each batch takes its notes and its ghosts' names along, so that being cut off leaves the others whole.
        if erased := lots.erase(erasing.matches(matches), stop=lambda: time.monotonic() > until_s):
            LogEntry.objects.create(
                user_id=staff(request).pk,
                content_type=ContentType.objects.get_for_model(Match),
                object_repr=f"Matches {for_history}",
                action_flag=DELETION,
                change_message=f"Matches erased: {erased}.",
            )
        messages.success(request, f"Matches erased: {erased}.")
        if not matches.exists():
            return redirect("admin:games_match_changelist")
        title = f"Erase the rest of the matches {whose}?"
    losses = {"This erases": {"Finished matches": 0} | lots.counted(erasing.of_matches(matches))}
    return ask_first(request, title, losses, "Yes, erase them", f"{intro} {WHAT_STAYS}")
