"""The gallery, a deck's page, and making one."""

from collections.abc import Callable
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

from games.engine.deck import make_deck
from games.models import HomeMadeDeck
from games.services.common import limits, spreadsheets
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made
from games.services.matches import access
from games.web.common import links
from games.web.common.own_pages import form_page
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, player_for, shelf_of
from games.web.decks.forms import DeckForm
from games.web.matches.forms import NewMatchForm

EXAMPLE = make_deck("", "", [["7 × 8", "56"], ["½", "50%"], ["IV", "4", "2 + 2"]])


@require_safe
@never_cache
def gallery(request: HttpRequest) -> HttpResponse:
    context = {
        "entries": built_in.CATALOGUE.values(),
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
def new_deck(request: HttpRequest) -> HttpResponse:
    _require_may_make(request)
    blank = DeckForm()
    if request.method != "POST" and (key := request.GET.get("copy")):
        deck = shelf_of(request).open(key)
        blank = DeckForm.filled_with(_("%(title)s (copy)") % {"title": built_in.title_of(deck)}, deck.texts)

    def save(title: str, groups: list[list[str]]) -> HomeMadeDeck:
        maker = player_for(request)
        limits.spend("save_deck", str(maker.pk))
        return home_made.make(maker, title, groups)

    return _editor(request, blank, save)


@form_page
def edit_deck(request: HttpRequest, key: str) -> HttpResponse:
    _require_may_make(request)
    made = _own(request, shelf_of(request).open_home_made(key))

    def save(title: str, groups: list[list[str]]) -> HomeMadeDeck:
        limits.spend("save_deck", str(made.maker_id))
        home_made.change(made, title, groups)
        return made

    return _editor(request, DeckForm.filled_with(made.title, made.groups), save, made)


@form_page
def delete_deck(request: HttpRequest, key: str) -> HttpResponse:
    try:
        made = _own(request, shelf_of(request).open_home_made(key, even_if_removed=True))
    except Refused as refusal:
        # A second tap finds it gone.
        if request.method != "POST" or refusal.status != HTTPStatus.NOT_FOUND:
            raise
    else:
        if request.method != "POST":
            return render(request, "decks/delete.html", {"made": made})
        made.delete()
        if not wants_json(request):
            messages.success(request, _("The deck has been deleted."))
    return _go_to(request, reverse("decks"))


def _editor(
    request: HttpRequest,
    form: DeckForm,
    save: Callable[[str, list[list[str]]], HomeMadeDeck],
    made: HomeMadeDeck | None = None,
) -> HttpResponse:
    preview = refused = None
    if request.method == "POST":
        limits.spend("deck_form", address_of(request))
        form = DeckForm(request.POST, request.FILES)
        try:
            if not form.is_valid():
                causes = (str(error) for errors in form.errors.values() for error in errors)
                raise Refused("bad_form", " ".join(causes), HTTPStatus.BAD_REQUEST)
            title, groups = form.cleaned_data["title"], form.cleaned_data["groups"]
            if "preview" not in request.POST:
                return _go_to(request, save(title, groups).get_absolute_url())
            preview = make_deck("", title, groups)
        except Refused as refusal:
            if wants_json(request):
                raise
            # On the form, and not on a page of its own, so that the rows are not lost.
            if not form.errors:
                form.add_error(None, refusal.message)
            refused = refusal
    context = {"form": form, "made": made, "preview": preview, "example": EXAMPLE}
    response = render(request, "decks/editor.html", context, status=refused.status if refused else HTTPStatus.OK)
    if refused and refused.retry_after_s:
        response["Retry-After"] = refused.retry_after_s
    return response


def _require_may_make(request: HttpRequest) -> None:
    # First, because it says why and until when.
    access.require_not_banned(request.user)
    home_made.require_may_make(request.user)


def _own(request: HttpRequest, made: HomeMadeDeck) -> HomeMadeDeck:
    if made.maker != request.user:
        message = _("Only its maker can change this deck. You can make a copy of your own.")
        raise Refused("not_maker", message, HTTPStatus.FORBIDDEN)
    return made


def _go_to(request: HttpRequest, url: str) -> HttpResponse:
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)
