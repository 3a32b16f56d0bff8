"""The gallery, a deck's page, and deleting one."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import HomeMadeDeck
from games.services.common import spreadsheets
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made
from games.web.common import links
from games.web.common.own_pages import form_page
from games.web.common.refusals import wants_json
from games.web.common.visitors import shelf_of
from games.web.matches.forms import NewMatchForm


@require_safe
@never_cache
def gallery(request: HttpRequest) -> HttpResponse:
    context = {
        "entries": [entry for entry in built_in.listed() if not built_in.is_foreign(entry.deck)],
        "foreign": [entry for entry in built_in.listed() if built_in.is_foreign(entry.deck)],
        "tables": NewMatchForm()["tables"],
        "own": shelf_of(request).own(),
        "may_make": home_made.may_make(request.user),
    }
    return render(request, "decks/gallery.html", context)


@require_safe
@never_cache
def deck_page(request: HttpRequest, key: str) -> HttpResponse:
    context: dict[str, Any] = {"may_make": home_made.may_make(request.user)}
    if deck := built_in.find(key):
        context["entry"] = built_in.CATALOGUE[deck.key.partition("-")[0]]
        context["tables"] = NewMatchForm()["tables"] if deck.key == "times" else None
    else:
        made = shelf_of(request).open_home_made(key)
        deck = made.deck
        context |= {"own": made.maker == request.user, "link": links.shareable(request, made.get_absolute_url())}
    # Rows have no way to say a drawing.
    is_text = not any(face.draw for face in deck.cards.values())
    return render(request, "decks/deck.html", context | {"deck": deck, "is_text": is_text})


@require_safe
@never_cache
def deck_json(request: HttpRequest, key: str) -> HttpResponse:
    deck = shelf_of(request).open(key)
    return JsonResponse({"title": deck.title, "groups": deck.texts}, json_dumps_params={"ensure_ascii": False})


@require_safe
@never_cache
def deck_csv(request: HttpRequest, key: str) -> HttpResponse:
    deck = shelf_of(request).open(key)
    headers = {"Content-Disposition": content_disposition_header(True, f"{built_in.title_of(deck)}.csv")}
    return HttpResponse(spreadsheets.as_csv(deck.texts), content_type="text/csv; charset=utf-8", headers=headers)


@form_page
def delete_deck(request: HttpRequest, key: str) -> HttpResponse:
    try:
        made = require_own(request, shelf_of(request).open_home_made(key, even_if_removed=True))
    except Refused as refusal:
        # A second tap finds it gone.
        if request.method != "POST" or refusal.status != HTTPStatus.NOT_FOUND:
            raise
    else:
        if request.method != "POST":
            return render(request, "decks/delete.html", {"made": made})
        home_made.delete(made)
        if not wants_json(request):
            messages.success(request, _("The deck has been deleted."))
    return go_to(request, reverse("decks"))


def require_own(request: HttpRequest, made: HomeMadeDeck) -> HomeMadeDeck:
    if made.maker != request.user:
        message = _("Only its maker can change this deck. You can make a copy of your own.")
        raise Refused("not_maker", message, HTTPStatus.FORBIDDEN)
    return made


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)
