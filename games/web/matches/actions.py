"""What people do to a match. Each view commits a change and redirects; the sockets carry the news."""

from http import HTTPStatus
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Match
from games.services.clubs import tables
from games.services.common import limits, site
from games.services.matches import choosing, finding, lobby, meeting, rematches
from games.services.people import names
from games.web.common import identity
from games.web.common.acting import cleaned, go_to, known_player, match_to_change
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, among_strangers, player_for, shelf_of
from games.web.matches import forms
from games.web.matches.game_form import GameForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_match(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = forms.NewMatchForm.asked_for(request.GET, shelf_of(request))
        response = render(request, "matches/new_table.html", {"form": form})
        if any(deck.pictures for deck in form.pictured_decks):
            # Or Back would show them to the next person at a shared device.
            add_never_cache_headers(response)
        return response
    form = forms.NewMatchForm(request.POST, shelf=shelf_of(request))
    if not form.is_valid() and not wants_json(request):
        return render(request, "matches/new_table.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)
    data = cleaned(form)
    limits.spend("new_table", address_of(request))
    match = lobby.open_room(
        player_for(request, data["name"], data["animal"]),
        data["options"],
        size=data["seats"],
        bots=data["bots"],
        bot_level=data["bot_level"],
        visibility=data["visibility"],
        name=data["name"],
        once=form.fingerprint(),
    )
    return go_to(request, match)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    data = cleaned(form := forms.PlayNowForm(request.POST, shelf=shelf_of(request)))
    limits.spend("new_table", address_of(request))
    match = lobby.play_now(
        player_for(request, data["name"], data["animal"]),
        data["bot_level"],
        data["name"],
        form.fingerprint(),
        options=data["options"],
        size=data["seats"],
        bots=data["bots"],
        visibility=data["visibility"],
    )
    return go_to(request, match)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    form = forms.JoinForm(request.POST)
    if not form.is_valid() and not wants_json(request):
        return render(request, "matches/join_again.html", {"form": form, "match": match}, status=HTTPStatus.BAD_REQUEST)
    data = cleaned(form)
    taken = [seat.name for seat in match.seats.all()]
    spare_name = names.made_up_name(taken)
    for_another = data["shared"] and match.seats_of(request.user)
    player = player_for(request, data["name"] or spare_name, "" if for_another else data["animal"])
    # Among made-up names, a class is bound to have two of one.
    has_namesake = player.name in taken and not site.current().typed_names
    name = data["name"] or (spare_name if match.seats_of(player) or has_namesake else "")
    lobby.join(
        match,
        player,
        name,
        shared=bool(data["shared"]),
        known_as=identity.known_as(request),
        up_to=data["up_to"],
        animal=data["animal"],
    )
    return go_to(request, match)


@require_POST
def change_game(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    player = known_player(request, match)
    choosing.change_game(match, player, cleaned(GameForm(request.POST, shelf=shelf_of(request)))["options"])
    return go_to(request, match)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    data = cleaned(forms.RematchForm(request.POST))
    player, known_as = player_for(request, data["name"]), identity.known_as(request)
    if match.is_club_table:
        return go_to(request, tables.play_again(match, player, data["name"]))
    return go_to(
        request, rematches.next_match(match, player, data["name"], known_as, newer_cards=bool(data["newer_cards"]))
    )


@require_POST
@among_strangers
def find_players(request: HttpRequest) -> HttpResponse:
    find = meeting.look if cleaned(forms.FindForm(request.POST))["meet"] else finding.find_players
    limits.spend("new_table", address_of(request))
    match = find(player_for(request), identity.known_as(request))
    return redirect(f"{match.get_absolute_url()}?finding=1")


@require_POST
@among_strangers
def keep_looking(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    player = known_player(request, match)
    if match.status != Match.Status.WAITING and not match.involves(player.pk):
        limits.spend("new_table", address_of(request))
    return go_to(request, meeting.keep_looking(match, player, identity.known_as(request)))


@require_POST
@among_strangers
def play_bots(request: HttpRequest, code: str) -> HttpResponse:
    match = match_to_change(request, code)
    level = cleaned(forms.BotForm(request.POST))["bot_level"]
    limits.spend("new_table", address_of(request))
    return go_to(request, meeting.play_bots(match, known_player(request, match), level))


def action(service: Any, form_class: type[Form] = Form, *, in_class: bool = False) -> Any:
    """A view that calls `service(match, player, **fields)`."""

    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        match = match_to_change(request, code, in_class=in_class)
        service(match, known_player(request, match), **cleaned(form_class(request.POST)))
        return go_to(request, match)

    return view
