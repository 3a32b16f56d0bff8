"""One's own pictures. Nobody else has an address for one: they come inside the page of a deck or a match."""

from http import HTTPStatus
from pathlib import PurePath

import regex
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.deck import MAX_FACE_CODE_POINTS, MAX_FACE_LENGTH
from games.models import Picture, Player
from games.services.common.refusals import Refused
from games.services.decks import pictures
from games.services.people.names import tidy_name
from games.web.common.own_pages import account_page

MAX_FILES = 10


def own_or_upload(request: HttpRequest) -> HttpResponse:
    return _upload(request) if request.method == "POST" else _own(request)


@account_page
def _own(request: HttpRequest, player: Player) -> HttpResponse:
    rows = player.pictures.filter(removed=False).defer("webp").order_by("-pk")
    texts = {face.picture: face.text for made in player.decks.all() for face in made.deck.cards.values()}
    context = {"pictures": [(row, texts.get(row.key)) for row in rows], "most": pictures.MAX_OWN}
    return render(request, "decks/pictures.html", context)


@require_POST
@account_page
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    if keys := request.POST.getlist("keys"):
        pictures.delete(player, keys)
        messages.success(request, _("Those pictures have been deleted."))
    return redirect("pictures")


@never_cache
def _upload(request: HttpRequest) -> HttpResponse:
    uploader = pictures.require_may_upload(request.user)
    files = request.FILES.getlist("files")
    if not 1 <= len(files) <= MAX_FILES:
        message = _("Send 1 to %(most)s pictures at a time.") % {"most": MAX_FILES}
        raise Refused("bad_form", message, HTTPStatus.BAD_REQUEST)
    taken, errors = [], []
    for file in files:
        try:
            picture = pictures.upload(uploader, file)
        except Refused as refusal:
            errors.append({"name": file.name, "message": refusal.message})
        else:
            taken.append({"key": picture.key, "text": _text_from(file.name or ""), "url": picture.get_absolute_url()})
    return JsonResponse({"pictures": taken, "errors": errors})


@require_safe
@never_cache
def picture(request: HttpRequest, key: str) -> HttpResponse:
    if (row := Picture.objects.filter(key__in=pictures.usable([key], request.user)).first()) is None:
        raise Refused("no_picture", _("There is no such picture."), HTTPStatus.NOT_FOUND)
    return HttpResponse(bytes(row.webp), content_type="image/webp")


def _text_from(file_name: str) -> str:
    words = tidy_name(PurePath(file_name).stem.replace("_", " "))[:MAX_FACE_CODE_POINTS]
    return "".join(regex.findall(r"\X", words)[:MAX_FACE_LENGTH]).strip() or _("Picture")
