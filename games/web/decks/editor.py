"""Making a deck and changing one: the grid's page, and the reading of a list for it."""

from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.engine import deck as rules
from games.engine.deck import Cell, Deck, make_deck
from games.models import HomeMadeDeck
from games.services.common import limits
from games.services.common.refusals import Refused
from games.services.decks import built_in, home_made, languages, pictures
from games.services.decks.lists import draft
from games.services.decks.lists.questions import Question
from games.services.matches import access
from games.web.common.own_pages import form_page
from games.web.common.refusals import wants_json
from games.web.common.visitors import address_of, player_for, shelf_of
from games.web.decks.forms import DeckForm, ListForm
from games.web.decks.views import go_to, require_own

LIMITS = {
    "minRows": rules.MIN_GROUPS,
    "maxRows": rules.MAX_GROUPS,
    "minCards": rules.MIN_FACES,
    "maxCards": rules.MAX_FACES,
    "maxLength": rules.MAX_FACE_LENGTH,
    "maxCodePoints": rules.MAX_FACE_CODE_POINTS,
    "maxPictures": pictures.MAX_IN_A_DECK,
    "maxListRows": draft.MAX_ROWS,
}


@form_page
def new_deck(request: HttpRequest) -> HttpResponse:
    _require_may_make(request)
    start: dict[str, Any] = {}
    if request.method != "POST" and (key := request.GET.get("copy")):
        deck = shelf_of(request).open(key)
        start = _start(request, _("%(title)s (copy)") % {"title": built_in.title_of(deck)}, deck)

    def save(title: str, groups: list[list[Cell]]) -> HomeMadeDeck:
        maker = player_for(request)
        limits.spend("save_deck", str(maker.pk))
        return home_made.make(maker, title, groups)

    return _editor(request, start, save)


@form_page
def edit_deck(request: HttpRequest, key: str) -> HttpResponse:
    _require_may_make(request)
    made = require_own(request, shelf_of(request).open_home_made(key))

    def save(title: str, groups: list[list[Cell]]) -> HomeMadeDeck:
        limits.spend("save_deck", str(made.maker_id))
        home_made.change(made, title, groups)
        return made

    return _editor(request, _start(request, made.title, made.deck), save, made)


@require_POST
@never_cache
def read_list(request: HttpRequest) -> HttpResponse:
    _require_may_make(request)
    form = _bound(request, ListForm)
    for error in form.non_field_errors().as_data():
        if isinstance(error, Question):
            answers = [asdict(answer) for answer in error.answers]
            return JsonResponse({"question": {"field": error.field, "text": error.text, "answers": answers}})
    _require_valid(form)
    return JsonResponse({"title": form.file_title(), "separator": form.separator_used, "draft": _shown(form)})


def _editor(
    request: HttpRequest,
    start: dict[str, Any],
    save: Callable[[str, list[list[Cell]]], HomeMadeDeck],
    made: HomeMadeDeck | None = None,
) -> HttpResponse:
    preview = refused = None
    if request.method == "POST":
        form = _bound(request, DeckForm)
        try:
            _require_valid(form)
            title, groups = form.cleaned_data["title"], form.cleaned_data["groups"]
            if "preview" not in request.POST:
                return go_to(request, save(title, groups).get_absolute_url())
            preview = make_deck("", title, groups)
        except Refused as refusal:
            if wants_json(request):
                raise
            # With the grid, and not on a page of its own, so that the rows are not lost.
            refused = refusal
        start = {"title": request.POST.get("title") or form.file_title(), "draft": _shown(form)}
        start["groups"] = form.cleaned_data["groups"] if form.is_valid() and not form.draft else []
    context = {
        "made": made,
        "preview": preview,
        "refused": refused,
        "start": start | {"limits": LIMITS, "person": request.user.pk, "posted": request.method == "POST"},
        "languages": languages.choices(),
        "emoji": _emoji_names(),
        "may_upload": pictures.may_upload(request.user),
        "most_title": rules.MAX_TITLE_LENGTH,
    }
    response = render(request, "decks/editor.html", context, status=refused.status if refused else HTTPStatus.OK)
    if refused and refused.retry_after_s:
        response["Retry-After"] = refused.retry_after_s
    return response


def _start(request: HttpRequest, title: str, deck: Deck) -> dict[str, Any]:
    """A picture that has gone, or is somebody else's, leaves its text."""
    own = pictures.usable(deck.pictures, request.user)
    faces = ([deck.cards[card] for card in cards] for cards in deck.groups.values())
    groups = [
        [{"text": face.text, "lang": face.lang, "picture": face.picture if face.picture in own else ""} for face in row]
        for row in faces
    ]
    return {"title": title[: rules.MAX_TITLE_LENGTH], "groups": groups}


def _bound(request: HttpRequest, kind: type[ListForm]) -> ListForm:
    limits.spend("deck_form", address_of(request))
    if request.FILES:
        limits.spend("deck_file", address_of(request))
    return kind(request.POST, request.FILES)


def _shown(form: ListForm) -> dict[str, Any] | None:
    return asdict(form.draft) if form.draft else None


def _require_valid(form: ListForm) -> None:
    if not form.is_valid():
        causes = (
            f"{name}: {error}" if name in ("separator", "encoding", "sheet", "heading", "columns") else str(error)
            for name, errors in form.errors.items()
            for error in errors
        )
        raise Refused("bad_form", " ".join(causes), HTTPStatus.BAD_REQUEST)


def _require_may_make(request: HttpRequest) -> None:
    # First, because it says why and until when.
    access.require_not_banned(request.user)
    home_made.require_may_make(request.user)


def _emoji_names() -> dict[str, object]:
    """The languages in which scripts/emoji.py found names, and the one that this reader searches in."""
    paths = {code: f"emoji/{code}.json" for code, _name in settings.LANGUAGES}
    files = {code: static(path) for code, path in paths.items() if finders.find(path)}
    return {"files": files, "own": get_language() if get_language() in files else settings.LANGUAGE_CODE}
