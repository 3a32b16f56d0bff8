"""A match's own page: the invitation, the waiting room, the table and the result."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import segno
from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path
from django.utils.html import escape, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.sockets import wire
from games.models import Match, Seat
from games.rules.cards import MAX_PLAYERS
from games.services import links
from games.services.matches import access
from games.services.refusals import Refused
from games.views.visitors import match_for

PODIUM_SIZE = 3
# The live table and the replay get these through views/catalog.py.
ENDINGS = {
    "all_cards": gettext_lazy("One player has all the cards."),
    "stalemate": gettext_lazy("No more pairs can come."),
    "draw": gettext_lazy("A tie took the last cards."),
    "time": gettext_lazy("Time is up."),
    "flip_limit": gettext_lazy("That was the last flip."),
    "last_pair": gettext_lazy("That was the last pair."),
    "abandoned": gettext_lazy("Nobody came back to finish."),
    "stopped": gettext_lazy("The match was stopped early."),
    "moderator": gettext_lazy("A moderator stopped the match."),
    "owner": gettext_lazy("The person who opened the table ended the match."),
    "gave_up": gettext_lazy("A player gave up."),
    "stand_in": gettext_lazy("A bot was in the lead, but it played for someone who left."),
    "all_left": gettext_lazy("Everybody left."),
}


@require_safe
@never_cache
def match_page(request: HttpRequest, code: str, screen: bool = False) -> HttpResponseBase:
    # The page reloads when its socket is refused, so it must refuse whomever the socket would.
    access.require_not_banned(request.user)
    match = match_for(request, code)
    mine = match.seats_of(request.user)
    link = links.shareable(request, match.get_absolute_url())
    context = {
        "match": match,
        "screen": screen,
        "under_way": match.status in (Match.Status.PLAYING, Match.Status.PAUSED),
        "invited": not (mine or screen or match.has_controls(request.user)),
        "link": link,
        "site": urlsplit(link).netloc,
        "levels": {value: str(label) for value, label in Seat.Level.choices},
        "sizes": range(match.min_players, MAX_PLAYERS + 1),
        "usual_level": Seat.Level.STEADY,
        "time_limit": _duration(match.time_limit_s),
        "page": {
            "path": match.get_absolute_url(),
            "screen": screen,
            "seats": [seat.number for seat in mine],
            "room": _first_room(request, match),
        },
    }
    if screen or match.status == Match.Status.WAITING:
        context["qr"] = segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)
    if match.status == Match.Status.ENDED:
        context |= _result(request, match)
    # Safari 15 does not count a socket as 'self'.
    allow_socket = csp_update({"connect-src": [SELF, *_socket_origins(request)]})
    return allow_socket(lambda request: render(request, "match/page.html", context))(request)


@require_safe
@never_cache
def result(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    if match.status != Match.Status.ENDED:
        raise Refused("not_ended", _("This match has not ended yet."), HTTPStatus.CONFLICT, match=match)
    return render(request, "match/result.html", _result(request, match))


def _socket_origins(request: HttpRequest) -> list[str]:
    """Behind a proxy, neither the scheme nor the host that we see need be the browser's."""
    hosts = {request.get_host(), urlsplit(settings.SNAP_PUBLIC_URL).netloc} - {""}
    # A policy has no way to name an IPv6 address.
    return sorted({f"{scheme}:" if "[" in host else f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss")})


def _first_room(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What the page draws until its socket opens. Only the socket knows who is away, so here nobody is."""
    everybody = [seat.player_id for seat in match.seats.all() if seat.player_id]
    return wire.addressed(wire.room(match, everybody), match, request.user.pk)


def _result(request: HttpRequest, match: Match) -> dict[str, Any]:
    mine = [seat for seat in match.seats.all() if request.user.pk and seat.player_id == request.user.pk]
    standings = sorted(match.seats.all(), key=lambda seat: (seat.place or 0, seat.number))
    return {
        "match": match,
        "mine": mine,
        "standings": standings,
        "podium": [seat for seat in standings if seat.place and seat.place <= PODIUM_SIZE],
        "headline": _headline([seat for seat in standings if seat.place == 1], mine),
        "ending": ENDINGS.get(match.ending, ""),
    }


def _headline(winners: list[Seat], mine: list[Seat]) -> str:
    if not winners:
        return _("The match is over.")
    names = format_html_join(" & ", "<bdi>{}</bdi>", [(seat.display_name,) for seat in winners])
    if len(winners) > 1:
        return mark_safe(escape(_("%(names)s share the win!")) % {"names": names})
    if winners == mine:
        return _("You win!")
    return mark_safe(escape(_("%(name)s wins!")) % {"name": names})


def _duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}


urlpatterns = [
    path("m/<code>/", match_page, name="match"),
    path("m/<code>/screen/", match_page, {"screen": True}, name="screen"),
    path("m/<code>/result/", result, name="result"),
]
