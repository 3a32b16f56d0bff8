"""Opening a lesson, keeping a class, and set practice."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.models import Club
from games.services.classes import access as class_access
from games.services.clubs import lessons, practice
from games.services.common import limits
from games.services.decks.shelf import Shelf
from games.web.classes.forms import DeckForm, NewClassForm, TitleForm
from games.web.classes.views import class_for
from games.web.clubs.door import leader_of, place_in
from games.web.common.acting import cleaned, go_to
from games.web.common.own_pages import form_page, posted
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, shelf_of

REMEMBERED = ("preset", "pairs", "pace_ms", "rounds")


@form_page
def new_lesson(request: HttpRequest, key: str) -> HttpResponse:
    leader = leader_of(request, key)
    club = leader.club
    if request.method != "POST":
        form = NewClassForm.asked_for(club.last_lesson, shelf_of(request))
        form.initial.update({name: club.last_lesson[name] for name in REMEMBERED if name in club.last_lesson})
        return render(request, "classes/new.html", {"form": form, "club": club})
    form = NewClassForm(_as_last_time(request.POST, club), shelf=shelf_of(request))
    if not form.is_valid() and not wants_json(request):
        return render(request, "classes/new.html", {"form": form, "club": club}, status=HTTPStatus.BAD_REQUEST)
    data = cleaned(form)
    limits.spend("new_class", address_of(request))
    asked: dict[str, Any] = {name: data[name] for name in REMEMBERED if data[name]}
    if deck := data["options"].deck:
        asked["deck"] = deck.key
    return go_to(request, lessons.start(leader, data["preset"], data["options"], data["rounds"], data["title"], asked))


def _as_last_time(fields: QueryDict, club: Club) -> QueryDict:
    """Only for a request that chooses no game: last time's pace may not suit another."""
    filled = fields.copy()
    if not (fields.get("deck") or fields.get("preset")):
        for name, value in club.last_lesson.items():
            filled[name] = fields.get(name) or value
    return filled


@form_page
def keep_class(request: HttpRequest, code: str) -> HttpResponse:
    classroom = class_for(request, code)
    owner = class_access.require_owner(classroom, request.user)
    if classroom.club:
        return go_to(request, classroom.club)
    form = TitleForm(posted(request), initial={"title": classroom.title})
    form.fields["title"].required = True
    if form.is_bound and (form.is_valid() or wants_json(request)):
        limits.spend("new_class", address_of(request))
        return go_to(request, lessons.keep(classroom, owner, cleaned(form)["title"]))
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "clubs/lessons_keep.html", {"classroom": classroom, "form": form}, status=status)


@form_page
def set_practice(request: HttpRequest, key: str) -> HttpResponse:
    leader = leader_of(request, key)
    if request.method != "POST":
        chosen = leader.club.practice_deck or leader.club.last_lesson.get("deck")
        form = DeckForm.asked_for({"deck": chosen}, Shelf(request.user))
        return render(request, "clubs/practice.html", {"form": form, "club": leader.club})
    practice.pin(leader, cleaned(DeckForm(request.POST, shelf=shelf_of(request)))["deck"])
    return go_to(request, leader.club)


@require_POST
def practise(request: HttpRequest, key: str) -> HttpResponse:
    me = place_in(request, key)
    limits.spend("set_practice", str(me.player_id))
    return go_to(request, practice.start(me))
