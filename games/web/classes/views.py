"""A class: opening it, joining it, its three screens, and what its owner does."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import segno
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.models import Classroom, Player
from games.services.classes import access, overview, roll, rounds
from games.services.clubs import lessons_roll
from games.services.common import limits, site
from games.services.common.refusals import Refused
from games.services.decks.shelf import Shelf
from games.services.matches.access import require_not_banned
from games.services.retention import erasing, lots
from games.web.classes import forms, taps
from games.web.common import identity, links
from games.web.common.acting import cleaned, go_to
from games.web.common.own_pages import form_page
from games.web.common.refusals import wants_json
from games.web.common.sockets import allowing_sockets
from games.web.common.visitors import address_of, player_for, shelf_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_class(request: HttpRequest) -> HttpResponse:
    site.require_may_enter(request.user)
    if request.method != "POST":
        form = forms.NewClassForm.asked_for(request.GET, shelf_of(request))
        return render(request, "classes/new.html", {"form": form})
    form = forms.NewClassForm(request.POST, shelf=shelf_of(request))
    if not form.is_valid() and not wants_json(request):
        return render(request, "classes/new.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)
    data = cleaned(form)
    limits.spend("new_class", address_of(request))
    owner = player_for(request, data["name"])
    opened = roll.open_class(
        owner, data["preset"], data["options"], data["rounds"], data["names"], form.fingerprint(), title=data["title"]
    )
    return go_to(request, opened)


@require_safe
@never_cache
@vary_on_headers("Accept")
def class_page(request: HttpRequest, code: str) -> HttpResponse:
    classroom, player_id = class_for(request, code), request.user.pk
    if classroom.is_owned_by(request.user):
        state = overview.for_owner(classroom) | ({"roll": lessons_roll.awaited(classroom)} if classroom.club_id else {})
        return _screen(request, "classes/console.html", classroom, state, decks=lambda: _decks_for(request, classroom))
    standing = overview.for_players(classroom, [player_id])[player_id]
    if player_id and standing["you"]:
        overview.mark_seen([player_id])
    if not classroom.club_id:
        return _screen(request, "classes/player.html", classroom, standing)
    standing["roll"] = lessons_roll.offered(classroom)
    return _screen(
        request, "classes/player.html", classroom, standing, me=lessons_roll.place_of(classroom, request.user)
    )


@require_safe
@never_cache
@vary_on_headers("Accept")
def projector(request: HttpRequest, code: str) -> HttpResponse:
    classroom = class_for(request, code)
    return _screen(request, "classes/projector.html", classroom, overview.for_projector(classroom, request.user))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    if classroom.club_id:
        _join_lesson(request, classroom, **cleaned(forms.JoinLessonForm(request.POST)))
        return go_to(request, classroom)
    typed = request.POST.copy()
    if not roll.takes_typed_names(classroom):
        typed.pop("name", None)
    data = cleaned(forms.JoinClassForm(typed))
    is_new = not isinstance(request.user, Player)
    if is_new:
        # Before a guest is made for nothing.
        roll.require_room(classroom)
    own = (data["name"], data["animal"]) if is_new or not data["shared"] else ()
    player = player_for(request, *own, in_class=True)
    known_as = identity.known_as(request)
    roll.join(classroom, player, data["name"], shared=bool(data["shared"]), known_as=known_as, is_new=is_new)
    return go_to(request, classroom)


def _join_lesson(request: HttpRequest, lesson: Classroom, member: int | None, shared: bool | None) -> None:
    me = lessons_roll.place_of(lesson, request.user)
    if member is None or (me and me.pk == member):
        lessons_roll.join(lesson, request.user)
    elif shared:
        lessons_roll.add_second(lesson, request.user, member)
    else:
        limits.spend("class_guest", address_of(request))
        taps.sign_in(request, lesson, member)


@require_POST
def change_deck(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    owner, form = access.require_owner(classroom, request.user), forms.DeckForm(request.POST, shelf=shelf_of(request))
    form.fields["deck"].required = True
    rounds.change_deck(classroom, owner, cleaned(form)["deck"])
    return go_to(request, classroom)


@require_POST
def practise(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    access.require_member(classroom, request.user)
    return go_to(request, rounds.practise(classroom, player_for(request), address=address_of(request)))


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _class_to_change(request, code)
    owner, data = access.require_owner(classroom, request.user), cleaned(forms.StartForm(request.POST))
    rounds.start(
        classroom, owner, dwell=data["dwell"], number=data["round"], deck=data["deck"], address=address_of(request)
    )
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


def _decks_for(request: HttpRequest, classroom: Classroom) -> forms.DeckForm:
    return forms.DeckForm.asked_for({"deck": classroom.deck_key}, Shelf(request.user))


def _screen(
    request: HttpRequest, template: str, classroom: Classroom, state: dict[str, Any], **more: object
) -> HttpResponse:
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
    return allowing_sockets(request, template, context | more)


def control(service: Callable[..., None], form_class: type[Form] = Form) -> Any:
    """A view that calls `service(classroom, owner, **fields)`."""

    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        classroom = _class_to_change(request, code)
        access.require_owner(classroom, request.user)
        service(classroom, request.user, **cleaned(form_class(request.POST)))
        return go_to(request, classroom)

    return view
