"""The list of public tables, and "Find players"."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Match
from games.services import limits
from games.services.matches import finding
from games.services.people import accounts
from games.views.visitors import address_of, player_for

PAGE_SIZE = 24


@require_safe
@never_cache
def public_matches(request: HttpRequest) -> HttpResponse:
    known_as = [request.user.pk, *accounts.known_as(request)] if request.user.pk else accounts.known_as(request)
    listed = finding.public_matches(known_as).prefetch_related("seats")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page_obj": page,
        "to_join": [match for match in page if match.status == Match.Status.WAITING],
        "to_watch": [match for match in page if match.status == Match.Status.PLAYING],
    }
    return render(request, "site/tables.html", context)


@require_POST
def find_players(request: HttpRequest) -> HttpResponse:
    limits.spend("new_table", address_of(request))
    match = finding.find_players(player_for(request), accounts.known_as(request))
    return redirect(f"{match.get_absolute_url()}?finding=1")


urlpatterns = [
    path("tables/", public_matches, name="tables"),
    path("tables/find/", find_players, name="find_players"),
]
