"""A club's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.web.clubs.door import place_in


@require_safe
@never_cache
def club_page(request: HttpRequest, key: str) -> HttpResponse:
    me = place_in(request, key)
    return render(request, "clubs/page.html", {"club": me.club, "me": me})
