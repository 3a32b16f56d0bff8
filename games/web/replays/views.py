"""The replay viewer, the list of replays, and logs on their way in and out."""

from http import HTTPStatus
from random import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine.log import Log, dump
from games.engine.photo_finish import Photos
from games.engine.races import story
from games.engine.reel import reel
from games.models import Match
from games.models.animals import bot_face, nth_animal
from games.services.common import limits, site
from games.services.common.refusals import Refused
from games.services.matches import access, archive
from games.web.common import links
from games.web.common.visitors import address_of, among_strangers, match_for
from games.web.matches.finish import Finish
from games.web.replays import picture
from games.web.replays.forms import FilterForm, MomentForm, OpenLogForm

PAGE_SIZE = 18
LAST_PAGE = 1_000_000
# About half a second's work.
LONG_BYTES = 1_500_000


@require_safe
@never_cache
def replays(request: HttpRequest) -> HttpResponse:
    """Pages are not counted: with a filter, that would read every match for each page."""
    mine = request.GET.get("show") == "mine" or not site.for_person(request.user).strangers
    form, page = FilterForm(request.GET), _page_number(request)
    found: list[Match] = []
    if form.is_valid():
        matches = archive.own_replays(request.user) if mine else archive.public_replays(request.user)
        found = list(archive.narrowed(matches, **form.cleaned_data)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    context = {
        "form": form,
        "mine": mine,
        "matches": found[:PAGE_SIZE],
        "page": page,
        "next_page": page + 1 if len(found) > PAGE_SIZE else None,
        "filtered": form.has_changed(),
    }
    return render(
        request, "replays/list.html", context, status=HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    )


def _page_number(request: HttpRequest) -> int:
    try:
        return min(LAST_PAGE, max(1, int(request.GET.get("page", ""))))
    except ValueError:
        return 1


@require_POST
@among_strangers
def simulate_one(request: HttpRequest) -> HttpResponse:
    """Only where there is none of that kind and size to watch, so visitors cannot fill the list or the disk."""
    limits.spend("simulate", address_of(request))
    wanted = FilterForm(request.POST).simulated()
    if not wanted:
        raise Refused("bad_form", _("No game is played like that. Try fewer choices."), HTTPStatus.BAD_REQUEST)
    options, size = wanted
    listed = archive.public_replays(request.user)
    match = archive.narrowed(listed, game=options.game.name, mode=options.settings.get("mode", ""), size=size).first()
    match = match or archive.add_simulated(options, size, SystemRandom())
    return redirect("replay", match.code)


@require_safe
@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    limits.spend("replay", address_of(request))
    page = {
        "link": links.shareable(request, request.path),
        "mine": [seat.number for seat in match.seats.all() if request.user.pk and seat.player_id == request.user.pk],
    }
    with archive.in_turn(long=archive.is_long(match)):
        return _viewer(request, archive.finished_log(match), page, match)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def open_log(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "replays/open.html", {"form": OpenLogForm()})
    limits.spend("open_log", address_of(request))
    form = OpenLogForm(request.POST, request.FILES)
    with archive.in_turn(long=any((file.size or 0) > LONG_BYTES for file in request.FILES.getlist("log"))):
        if form.is_valid():
            return _viewer(request, form.cleaned_data["log"], {"link": None, "mine": []}, None)
    return render(request, "replays/open.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)


def _faces(log: Log, match: Match | None) -> list[str]:
    """A log holds no animals."""
    if match:
        return [seat.face for seat in match.seats.all()]
    return [bot_face(each.name, seat) if each.bot else nth_animal(seat) for seat, each in enumerate(log.players)]


def _viewer(request: HttpRequest, log: Log, page: dict[str, Any], match: Match | None) -> HttpResponse:
    told = story(log)
    context: dict[str, Any] = {
        "match": match,
        "options": log.options,
        "size": len(log.players),
        "events": len(log.events),
        "page": page | {"animals": _faces(log, match)},
        "reel": mark_safe(reel(log, match.stop_reason if match else "", told).decode()),
    }
    if match:
        form, photos = MomentForm(request.GET), Photos(log, told)
        photo = (form.is_valid() and photos.at(form.cleaned_data["at"] or 0)) or photos.best()
        context |= {"finish": photo and Finish(request, match, photo), "is_open_to_all": access.is_open_to_all(match)}
    return render(request, "replays/viewer.html", context)


@require_safe
@never_cache
def finish_png(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    limits.spend("picture", address_of(request))
    form = MomentForm(request.GET)
    if not form.is_valid():
        raise Refused("bad_form", _("“at” must be the number of a step in the replay."), HTTPStatus.BAD_REQUEST)
    seq, photo = form.cleaned_data["at"], match.photo_finish
    if seq or not photo:
        with archive.in_turn(long=archive.is_long(match)):
            log = archive.finished_log(match)
            photos = Photos(log, story(log))
        photo = photos.at(seq) if seq else photos.best()
    if not photo:
        raise Refused("not_found", _("There is no race to show here."), HTTPStatus.NOT_FOUND, match=match)
    headers = {"Content-Disposition": f'inline; filename="snap-photo-finish-{photo["seq"]}.png"'}
    return HttpResponse(picture.png(Finish(request, match, photo)), content_type="image/png", headers=headers)


@require_safe
@never_cache
def log_json(request: HttpRequest, code: str) -> HttpResponse:
    match = match_for(request, code)
    limits.spend("replay", address_of(request))
    headers = {"Content-Disposition": f'inline; filename="snap-{match.code}.json"'}
    with archive.in_turn(long=archive.is_long(match)):
        return HttpResponse(dump(archive.finished_log(match)), content_type="application/json", headers=headers)
