"""The steps that every view which changes a match takes."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.models import Classroom, Club, Match, Player
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.matches import access
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, match_for


def known_player(request: HttpRequest, match: Match) -> Player:
    if not isinstance(request.user, Player):
        message = _("Only the players at this table can do that.")
        raise Refused("not_playing", message, HTTPStatus.FORBIDDEN, match=match)
    return request.user


def match_to_change(request: HttpRequest, code: str, *, with_cards: bool = True, in_class: bool = False) -> Match:
    access.require_not_banned(request.user)
    limits.spend("action", address_of(request))
    match = match_for(request, code, with_cards=with_cards)
    if not in_class:
        access.require_no_class(match)
    return match


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        message = " ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise Refused("bad_form", message, HTTPStatus.BAD_REQUEST)
    return form.cleaned_data


def go_to(request: HttpRequest, place: Match | Classroom | Club) -> HttpResponse:
    return JsonResponse({"url": place.get_absolute_url()}) if wants_json(request) else redirect(place)
