"""What a leader does with a club's people and settings, and how anybody leaves."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any

import msgspec
from babel.lists import format_list
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import ClubMember, Role
from games.services.clubs import access, children, invitations, parting
from games.services.common import limits, locales, site, spelling
from games.services.people import leaders, personal_data
from games.services.retention import lots
from games.web.clubs import forms
from games.web.clubs.door import leader_of, place_in
from games.web.clubs.entering import qr_of
from games.web.common import links
from games.web.common.acting import cleaned
from games.web.common.own_pages import form_page, posted
from games.web.common.refusals import wants_json

CARDS_A_SHEET = 8


@require_safe
@never_cache
def people(request: HttpRequest, key: str) -> HttpResponse:
    club = leader_of(request, key).club
    everybody = _by_name(club.people.select_related("player"))
    context = {
        "club": club,
        "children": [member for member in everybody if member.is_child],
        "grown_ups": [member for member in everybody if not member.is_child],
        "invitations": invitations.open_ones(club).select_related("child__player"),
    }
    return render(request, "clubs/people.html", context)


@require_safe
@never_cache
def person(request: HttpRequest, key: str, member: int) -> HttpResponse:
    me = leader_of(request, key)
    context = {"club": me.club, "child": children.child_of(me.club, member), "typed": site.current().names_children}
    return render(request, "clubs/person.html", context)


@form_page
def add_children(request: HttpRequest, key: str) -> HttpResponse:
    me, form = leader_of(request, key), forms.NamesForm(posted(request))
    context = {"club": me.club, "form": form, "typed": site.current().names_children}
    if not form.is_bound or not (form.is_valid() or wants_json(request)):
        return render(
            request, "clubs/add.html", context, status=HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
        )
    listed = cleaned(form)["list"]
    if listed.needs_check and wants_json(request):
        message = _("Check these names, and send them again.")
        answer = {"error": "check_names", "message": message, "names": listed.names, "left_out": listed.left_out}
        return JsonResponse(answer, status=HTTPStatus.CONFLICT)
    if not wants_json(request) and (listed.needs_check or listed.has_gaps):
        return render(request, "clubs/check.html", context | {"listed": listed, "pasted": form.cleaned_data["names"]})
    limits.spend("club_change", str(me.player_id))
    added = children.add(me, listed.names)
    if added.known and not wants_json(request):
        message = _("Already in the club: %(names)s. For another child of that name, add a letter.")
        messages.info(request, message % {"names": format_list(added.known[:30], locale=locales.current())})
    # Only the newcomers' cards need printing.
    query = {"since": added.new[0].pk} if added.new else None
    return _go(request, me, reverse("club_cards", args=[me.club.key], query=query))


@require_safe
@never_cache
def cards(request: HttpRequest, key: str) -> HttpResponse:
    club = leader_of(request, key).club
    chosen, rows = cleaned(forms.CardsForm(request.GET)), club.people.filter(role=Role.CHILD).select_related("player")
    rows = rows.filter(pk=chosen["member"]) if chosen["member"] else rows.filter(pk__gte=chosen["since"] or 0)
    drawn = [(child, link := links.shareable(request, child.card_path), qr_of(link)) for child in _by_name(rows)]
    sheets = [drawn[start : start + CARDS_A_SHEET] for start in range(0, len(drawn), CARDS_A_SHEET)]
    return render(request, "clubs/cards.html", {"club": club, "sheets": sheets})


@require_POST
def new_card(request: HttpRequest, key: str) -> HttpResponse:
    me, data = _changing(request, key, forms.NewCardForm)
    children.replace_card(me, **data)
    return _go(request, me, reverse("club_cards", args=[me.club.key], query={"member": data["member"]}))


@require_POST
def invite(request: HttpRequest, key: str) -> HttpResponse:
    me, data = _changing(request, key, forms.InviteForm)
    url = invitations.invite(me, **data).get_absolute_url()
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)


@require_safe
@never_cache
def download(request: HttpRequest, key: str, member: int) -> HttpResponse:
    me = leader_of(request, key)
    child, origin = children.child_of(me.club, member), links.shareable(request, "")
    limits.spend("child_download", str(me.player_id))
    return HttpResponse(
        msgspec.json.format(msgspec.json.encode(personal_data.collect(child.player, lambda path: origin + path))),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="snap-child-{child.pk}.json"'},
    )


@form_page
def remove(request: HttpRequest, key: str) -> HttpResponse:
    me = leader_of(request, key)
    data = cleaned(forms.RemoveForm(posted(request) or request.GET))
    if data["member"] == me.pk:
        return leave(request, key)
    if request.method != "POST":
        going = access.member_of(me.club, data["member"])
        context = {"club": me.club, "going": going, "losses": lots.counted(parting.what_goes_with(going))}
        return render(request, "clubs/remove.html", context)
    parting.remove(me, **data)
    return _go(request, me, reverse("club_people", args=[me.club.key]))


@form_page
def leave(request: HttpRequest, key: str) -> HttpResponse:
    me = place_in(request, key)
    site.require_may_enter(me.player)
    if request.method != "POST":
        is_last = leaders.led_alone(me.player).filter(pk=me.pk).exists()
        return render(request, "clubs/leave.html", {"club": me.club, "is_last": is_last})
    parting.leave(me)
    return _go_home(request)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    me = leader_of(request, key)
    if request.method != "POST":
        losses = lots.counted(parting.what_goes_with_club(me.club))
        return render(request, "clubs/delete.html", {"club": me.club, "losses": losses})
    parting.delete(me)
    return _go_home(request)


def control(service: Callable[..., None], form_class: type[Form]) -> Any:
    """A view that calls `service(leader, **fields)`."""

    @require_POST
    def view(request: HttpRequest, key: str) -> HttpResponse:
        me, data = _changing(request, key, form_class)
        service(me, **data)
        if not wants_json(request):
            messages.success(request, _("Saved!"))
        return _go(request, me, reverse("club_people", args=[me.club.key]))

    return view


def _changing(request: HttpRequest, key: str, form_class: type[Form]) -> tuple[ClubMember, dict[str, Any]]:
    me = leader_of(request, key)
    limits.spend("club_change", str(me.player_id))
    return me, cleaned(form_class(request.POST))


def _go(request: HttpRequest, me: ClubMember, page: str) -> HttpResponse:
    return JsonResponse({"url": me.club.get_absolute_url()}) if wants_json(request) else redirect(page)


def _go_home(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"url": reverse("home")}) if wants_json(request) else redirect("home")


def _by_name(members: Iterable[ClubMember]) -> list[ClubMember]:
    return sorted(members, key=lambda member: spelling.sort_key(member.player.name))
