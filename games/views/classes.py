"""A class: opening it, joining it, its three screens, and what its owner does."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import segno
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.forms import classes
from games.forms.matches import LockForm
from games.models import Classroom, Player
from games.services import limits, links
from games.services.classes import access, overview, roll, rounds
from games.services.matches.access import require_not_banned
from games.services.people import accounts, erasing, lots
from games.services.refusals import Refused
from games.views.acting import cleaned, go_to
from games.views.own_pages import form_page
from games.views.refusals import wants_json
from games.views.sockets import allowing_sockets
from games.views.visitors import address_of, player_for, shelf_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_class(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = classes.NewClassForm.asked_for(request.GET, shelf_of(request))
        return render(request, "classes/new.html", {"form": form})
    form = classes.NewClassForm(request.POST, shelf=shelf_of(request))
    if not form.is_valid() and not wants_json(request):
        return render(request, "classes/new.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)
    data = cleaned(form)
    limits.spend("new_class", address_of(request))
    owner = player_for(request, data["name"])
    opened = roll.open_class(owner, data["preset"], data["options"], data["rounds"], data["names"], form.fingerprint())
    return go_to(request, opened)


@require_safe
@never_cache
@vary_on_headers("Accept")
def class_page(request: HttpRequest, code: str) -> HttpResponse:
    classroom, player_id = class_for(request, code), request.user.pk
    if classroom.is_owned_by(request.user):
        return _screen(request, "classes/console.html", classroom, overview.for_owner(classroom))
    standing = overview.for_players(classroom, [player_id])[player_id]
    if player_id and standing["you"]:
        overview.mark_seen([player_id])
    return _screen(request, "classes/player.html", classroom, standing)


@require_safe
@never_cache
@vary_on_headers("Accept")
def projector(request: HttpRequest, code: str) -> HttpResponse:
    classroom = class_for(request, code)
    return _screen(request, "classes/projector.html", classroom, overview.for_projector(classroom, request.user))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    typed = request.POST.copy()
    if not roll.takes_typed_names(classroom):
        typed.pop("name", None)
    data = cleaned(classes.JoinClassForm(typed))
    is_new = not isinstance(request.user, Player)
    if is_new:
        # Before a guest is made for nothing.
        roll.require_room(classroom)
    own = (data["name"], data["animal"]) if is_new or not data["shared"] else ()
    player = player_for(request, *own, in_class=True)
    known_as = accounts.known_as(request)
    roll.join(classroom, player, data["name"], shared=bool(data["shared"]), known_as=known_as, is_new=is_new)
    return go_to(request, classroom)


@require_POST
def practise(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    access.require_member(classroom, request.user)
    return go_to(request, rounds.practise(classroom, player_for(request), address=address_of(request)))


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    owner, data = access.require_owner(classroom, request.user), cleaned(classes.StartForm(request.POST))
    rounds.start(classroom, owner, dwell=data["dwell"], number=data["round"], address=address_of(request))
    return go_to(request, classroom)


@form_page
def delete(request: HttpRequest, code: str) -> HttpResponse:
    try:
        classroom = _class_to_change(request, code)
        access.require_owner(classroom, request.user)
    except Refused as refusal:
        # A second tap finds it gone.
        if request.method != "POST" or refusal.status != HTTPStatus.NOT_FOUND:
            raise
    else:
        going = erasing.of_classes(Classroom.objects.filter(pk=classroom.pk))
        if request.method != "POST":
            return render(request, "classes/delete.html", {"classroom": classroom, "losses": lots.counted(going)})
        lots.erase_all(going)
    return JsonResponse({"url": reverse("home")}) if wants_json(request) else redirect("home")


def class_for(request: HttpRequest, code: str) -> Classroom:
    require_not_banned(request.user)
    return access.open_class(code, request.user, address_of(request))


def _class_to_change(request: HttpRequest, code: str) -> Classroom:
    limits.spend("action", address_of(request))
    return class_for(request, code)


def _screen(request: HttpRequest, template: str, classroom: Classroom, state: dict[str, Any]) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(state)
    link = links.shareable(request, classroom.get_absolute_url())
    context = {
        "classroom": classroom,
        "state": state,
        "link": link,
        "site": urlsplit(link).netloc,
        "typed_names": roll.takes_typed_names(classroom),
        # Called only by the pages that show it.
        "qr": lambda: segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True),
    }
    return allowing_sockets(request, template, context)


def _control(service: Callable[..., None], form_class: type[forms.Form] = forms.Form) -> Any:
    """A view that calls `service(classroom, owner, *fields)`, with the form's fields in their order."""

    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        classroom = _class_to_change(request, code)
        access.require_owner(classroom, request.user)
        service(classroom, request.user, *cleaned(form_class(request.POST)).values())
        return go_to(request, classroom)

    return view


urlpatterns = [
    path("c/new/", new_class, name="new_class"),
    path("c/<code>/", class_page, name="class"),
    path("c/<code>/screen/", projector, name="class_screen"),
    path("c/<code>/join/", join, name="class_join"),
    path("c/<code>/practise/", practise, name="class_practise"),
    path("c/<code>/start/", start, name="class_start"),
    path("c/<code>/pause/", _control(rounds.pause), name="class_pause"),
    path("c/<code>/resume/", _control(rounds.resume), name="class_resume"),
    path("c/<code>/end-round/", _control(rounds.end_round), name="class_end_round"),
    path("c/<code>/end/", _control(rounds.end), name="class_end"),
    path("c/<code>/lock/", _control(roll.set_locked, LockForm), name="class_lock"),
    path("c/<code>/rename/", _control(roll.rename, classes.RenameForm), name="class_rename"),
    path("c/<code>/remove/", _control(roll.remove, classes.MemberForm), name="class_remove"),
    path("c/<code>/let-back/", _control(roll.let_back, classes.MemberForm), name="class_let_back"),
    path("c/<code>/delete/", delete, name="class_delete"),
]
