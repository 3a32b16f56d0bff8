"""Making a club, its own page, and its Play."""

from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.models import ClubMember, Player
from games.services.clubs import founding, presence, standings, tables
from games.services.common import limits, site
from games.services.common.refusals import Refused
from games.services.matches.access import require_not_banned
from games.services.retention import erasing
from games.web.classes.taps import is_tapped
from games.web.clubs import forms
from games.web.clubs.door import cards_on, place_in
from games.web.common.acting import cleaned, go_to
from games.web.common.own_pages import form_page, posted
from games.web.common.refusals import wants_json
from games.web.common.sockets import allowing_sockets
from games.web.common.visitors import address_of, player_for, shelf_of

REPLAYS_A_PAGE = 4
# In a larger club, only those who are here are drawn.
ALL_FACES_UP_TO = 12


@form_page
def new_club(request: HttpRequest) -> HttpResponse:
    require_not_banned(request.user)
    site.require_may_enter(request.user)
    form = forms.NewClubForm(posted(request))
    if form.is_bound:
        if not isinstance(request.user, Player) or request.user.is_guest:
            raise founding.needs_account()
        if form.is_valid() or wants_json(request):
            title = cleaned(form)["title"]
            limits.spend("new_club", address_of(request))
            return go_to(request, founding.found(request.user, title).club)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "clubs/new.html", {"form": form}, status=status)


@require_safe
@never_cache
@vary_on_headers("Accept")
def club_page(request: HttpRequest, key: str) -> HttpResponse:
    cards = cards_on(request, key)
    try:
        me = place_in(request, key)
    except Refused:
        if cards and not wants_json(request):
            return render(request, "clubs/choose.html", {"club": cards[0].club, "cards": cards})
        raise
    club = me.club
    # Anybody with a lesson's code can tap a name, so a tap shows nothing of the others.
    people = [me] if is_tapped(request) else list(club.people.select_related("player"))
    now = presence.now(club, people)
    scores = standings.standings(me, people) if club.standings and not is_tapped(request) else None
    if wants_json(request):
        wins = {line.member: line.ever for line in scores.lines} if scores else None
        return JsonResponse({"title": club.title, **now, "members": [_described(each, me, wins) for each in people]})
    context = {
        "club": club,
        "me": me,
        "people": people,
        "is_large": len(people) > ALL_FACES_UP_TO,
        "now": now,
        "scores": scores,
        "others_here": [child for child in cards if child != me],
    }
    if me.is_child:
        return allowing_sockets(request, "clubs/child.html", context | {"stars": standings.stars_of(me.player)})
    replays = standings.played(club).order_by("-pk").prefetch_related("seats")
    context |= {
        "page_obj": Paginator(replays, REPLAYS_A_PAGE).get_page(request.GET.get("page")),
        "scores_first": me.is_leader and not club.last_lesson and not context["is_large"],
        "closest": scores and _closest(me),
        "goes_at": me.is_leader and erasing.club_goes_at(club, site.current().keep_days),
    }
    return allowing_sockets(request, "clubs/page.html", context)


@require_POST
def play(request: HttpRequest, key: str) -> HttpResponse:
    me = place_in(request, key)
    data = cleaned(form := forms.PlayForm(request.POST, shelf=shelf_of(request)))
    limits.spend("new_table", address_of(request))
    me.player = player_for(request, data["name"], data["animal"])
    siblings = [child.player for child in cards_on(request, key) if child != me] if data["together"] else []
    return go_to(request, tables.play(me, form.wishes(), data["name"], siblings))


def _described(member: ClubMember, me: ClubMember, wins: dict[ClubMember, int] | None) -> dict[str, Any]:
    return {
        "id": member.pk,
        "name": member.player.name,
        "animal": member.player.face,
        "role": member.role,
        "wins": None if wins is None else wins.get(member, 0),
        **({"card": member.card_path} if me.is_leader and member.is_child else {}),
    }


def _closest(me: ClubMember) -> dict[str, Any] | None:
    if (match := standings.closest_race(me.club)) is None or match.photo_finish is None:
        return None
    seats = match.seats.all()
    return {
        **match.photo_finish,
        "match": match,
        "seats": [seats[lane["seat"]] for lane in match.photo_finish["lanes"]],
    }
