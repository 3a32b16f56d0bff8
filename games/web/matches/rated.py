"""Whether the table that New table describes would be rated."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.services.common import limits
from games.services.storage import ratings
from games.web.common.visitors import address_of, shelf_of
from games.web.matches.forms import NewMatchForm


@require_safe
@never_cache
def new_table_rated(request: HttpRequest) -> HttpResponse:
    limits.spend("action", address_of(request))
    unrated = why_unrated(request, request.GET)
    return JsonResponse({"rated": unrated is None, "unrated": unrated})


def why_unrated(request: HttpRequest, fields: Mapping[str, Any]) -> str | None:
    form = NewMatchForm(fields, shelf=shelf_of(request))
    if not form.is_valid():
        return "bad_form"
    data = form.cleaned_data
    why = ratings.why_table_unrated(data["options"], data["seats"], has_bots=data["bots"] > 0)
    return why or ("guests" if getattr(request.user, "is_guest", True) else None)
