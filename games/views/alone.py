"""Today's run, a race against ghosts, and practising what was missed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.forms.matches import NameForm
from games.services import limits
from games.services.matches import access, alone
from games.views.acting import cleaned, go_to, known_player, match_to_change
from games.views.visitors import address_of, match_for, player_for


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        today = timezone.localdate()
        return render(request, "alone/daily.html", {"today": today, "attempt": access.attempt_at(today, request.user)})
    name = cleaned(NameForm(request.POST))["name"]
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.daily(player_for(request, name), name))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def race(request: HttpRequest, code: str) -> HttpResponse:
    """Its page is the challenge that a friend is sent. It shows no card, so a daily run can be raced unseen."""
    if request.method != "POST":
        match = match_for(request, code, with_cards=False)
        alone.require_finished_one_pile(match)
        context = {
            "match": match,
            "ghosts": sorted(match.seats.all(), key=lambda seat: seat.place or 0),
            "sealed": access.is_sealed(match, request.user),
        }
        return render(request, "alone/race.html", context)
    match = match_to_change(request, code, with_cards=False)
    name = cleaned(NameForm(request.POST))["name"]
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.race(match, player_for(request, name), name))


@require_POST
def drill(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.drill(match, known_player(request, match)))


urlpatterns = [
    path("daily/", daily, name="daily"),
    path("m/<code>/race/", race, name="race"),
    path("m/<code>/drill/", drill, name="drill"),
]
