"""Today's run, a race against ghosts, and practising what was missed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.services.common import limits, site
from games.services.matches import access, alone
from games.web.common.acting import cleaned, go_to, known_player, match_to_change
from games.web.common.visitors import address_of, match_for, player_for
from games.web.matches.forms import NameForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        today = site.today()
        return render(
            request, "matches/runs/daily.html", {"today": today, "attempt": access.attempt_at(today, request.user)}
        )
    name = cleaned(NameForm(request.POST))["name"]
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.daily(player_for(request, name), name))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def race(request: HttpRequest, code: str) -> HttpResponse:
    """Its page is the challenge that a friend is sent. It shows no card, so a daily run can be raced unseen."""
    if request.method != "POST":
        match = match_for(request, code, with_cards=False)
        access.require_no_class(match)
        alone.require_finished_run(match)
        attempt = match.day and access.attempt_at(match.day, request.user)
        context = {
            "match": match,
            "ghosts": sorted(match.seats.all(), key=lambda seat: seat.place or 0),
            "sealed": access.is_sealed(match, request.user),
            "unfinished": attempt and not attempt.ended_at,
        }
        return render(request, "matches/runs/race.html", context)
    match = match_to_change(request, code, with_cards=False)
    name = cleaned(NameForm(request.POST))["name"]
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.race(match, player_for(request, name), name))


@require_POST
def drill(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    limits.spend("new_table", address_of(request))
    return go_to(request, alone.drill(match, known_player(request, match)))
