"""A match's own page: the invitation, the waiting room, the table and the result."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.bots import FIRST_LEVEL
from games.engine.cards import MAX_PLAYERS
from games.models import Match, Seat, codes
from games.services.matches import access, description
from games.web.common import links
from games.web.common.sockets import allowing_sockets
from games.web.common.visitors import match_for, shelf_of
from games.web.matches.game_form import GameForm
from games.web.matches.result import result_context


@require_safe
@never_cache
def match_page(request: HttpRequest, code: str, screen: bool = False) -> HttpResponseBase:
    # The page reloads when its socket is refused, so it must refuse whomever the socket would.
    access.require_not_banned(request.user)
    match = match_for(request, code, with_cards=False)
    if len(codes.tidy(code)) < len(match.code):
        # The short code will lapse, and a reload or a bookmark must outlast it.
        return redirect("screen" if screen else "match", match.code)
    if match.status == Match.Status.ENDED and access.is_sealed(match, request.user):
        return redirect("race", match.code)
    access.require_unsealed(match, request.user)
    mine = match.seats_of(request.user)
    is_pupil = not screen and access.is_pupil(match, request.user)
    link = links.shareable(request, match.get_absolute_url())
    context = {
        "match": match,
        "screen": screen,
        "pupil": is_pupil,
        "teaches": match.classroom and match.classroom.is_owned_by(request.user),
        "under_way": match.status in (Match.Status.PLAYING, Match.Status.PAUSED),
        "invited": not (mine or screen or match.has_controls(request.user)),
        "link": link,
        "site": urlsplit(link).netloc,
        "levels": {value: str(label) for value, label in Seat.Level.choices},
        "sizes": range(1, MAX_PLAYERS + 1),
        "usual_level": FIRST_LEVEL,
        "page": {
            "path": match.get_absolute_url(),
            "screen": screen,
            "pupil": is_pupil,
            "seats": [seat.number for seat in mine],
            "room": _first_room(request, match),
        },
    }
    if screen or match.status == Match.Status.WAITING:
        context["qr"] = segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)
    if match.status == Match.Status.WAITING:
        context["is_short"] = match.options.game.is_short(match.options)
        if not screen and not match.self_starting:
            context["game_form"] = GameForm(shelf=shelf_of(request), named_deck=match.deck)
    if match.status == Match.Status.ENDED:
        context |= result_context(request, match)
    return allowing_sockets(request, "matches/page.html", context)


def _first_room(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What the page draws until its socket opens. Only the socket knows who is away, so here nobody is."""
    everybody = [seat.player_id for seat in match.seats.all() if seat.player_id]
    return description.addressed(description.room(match, everybody), match, request.user.pk)
