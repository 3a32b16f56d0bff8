"""The list of public tables."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Match
from games.services.matches import finding
from games.web.common import identity
from games.web.common.visitors import among_strangers

PAGE_SIZE = 24


@require_safe
@never_cache
@among_strangers
def public_matches(request: HttpRequest) -> HttpResponse:
    known_as = [request.user.pk, *identity.known_as(request)] if request.user.pk else identity.known_as(request)
    listed = finding.public_matches(known_as).prefetch_related("seats")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page_obj": page,
        "to_join": [match for match in page if match.status == Match.Status.WAITING],
        "to_watch": [match for match in page if match.status != Match.Status.WAITING],
    }
    return render(request, "matches/tables.html", context)
