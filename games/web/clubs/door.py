"""The first step of every view of a club."""

from django.http import HttpRequest

from games.models import ClubMember
from games.services.clubs import access
from games.services.common import limits
from games.web.common.visitors import address_of


def place_in(request: HttpRequest, key: str) -> ClubMember:
    if request.method == "POST":
        limits.spend("action", address_of(request))
    return access.open_club(key, request.user, address_of(request))


def leader_of(request: HttpRequest, key: str) -> ClubMember:
    return access.require_leader(place_in(request, key))
