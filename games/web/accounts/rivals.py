"""Asking a rival to play again, and answering one."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Player, codes
from games.services.common import limits, locks
from games.services.people import rivals
from games.web.common import identity
from games.web.common.acting import cleaned, go_to
from games.web.common.fields import SwitchField
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, player_for


class TurnDownForm(forms.Form):
    for_good = SwitchField()


@require_safe
@never_cache
def kept(request: HttpRequest) -> HttpResponse:
    beside = request.GET.get("beside", "")[: codes.LONG_LENGTH]
    seat = (
        rivals.kept_seat(request.user, beside if beside.isalnum() else "") if isinstance(request.user, Player) else None
    )
    if seat is None:
        return JsonResponse({"url": None, "rival": None, "name": None, "html": ""})
    # Without the request, so that no late answer sets the cookie of somebody who has signed out.
    html = render_to_string("accounts/kept_seat.html", {"kept": seat})
    by = seat.by.seat
    return JsonResponse({"url": seat.match.get_absolute_url(), "rival": by.player_id, "name": by.name, "html": html})


@require_POST
def play(request: HttpRequest, pk: int) -> HttpResponse:
    _player(request)
    limits.spend("new_table", address_of(request))
    return go_to(request, rivals.play_again(player_for(request), pk, identity.known_as(request)))


@require_POST
def turn_down(request: HttpRequest, pk: int) -> HttpResponse:
    rivals.turn_down(_player(request), pk, for_good=bool(cleaned(TurnDownForm(request.POST))["for_good"]))
    return _to_my_rivals(request)


@require_POST
def allow(request: HttpRequest, pk: int) -> HttpResponse:
    rivals.allow_again(_player(request), pk)
    return _to_my_rivals(request)


def _player(request: HttpRequest) -> Player:
    limits.spend("action", address_of(request))
    if not isinstance(request.user, Player):
        raise locks.signed_out()
    return request.user


def _to_my_rivals(request: HttpRequest) -> HttpResponse:
    url = f"{reverse('me')}#rivals"
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)
