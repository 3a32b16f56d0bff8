"""One's own pictures. Nobody else has an address for one: they come inside the page of a deck or a match."""

from http import HTTPStatus
from pathlib import PurePath

import regex
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.deck import MAX_FACE_CODE_POINTS, MAX_FACE_LENGTH
from games.models import Picture
from games.services.common.refusals import Refused
from games.services.decks import pictures
from games.services.people.names import tidy_name

MAX_FILES = 10


@require_POST
@never_cache
def upload(request: HttpRequest) -> HttpResponse:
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
    if not pictures.usable([key], request.user):
        raise Refused("no_picture", _("There is no such picture."), HTTPStatus.NOT_FOUND)
    return HttpResponse(bytes(Picture.objects.get(key=key).webp), content_type="image/webp")


def _text_from(file_name: str) -> str:
    words = tidy_name(PurePath(file_name).stem.replace("_", " "))[:MAX_FACE_CODE_POINTS]
    return "".join(regex.findall(r"\X", words)[:MAX_FACE_LENGTH]).strip() or _("Picture")
