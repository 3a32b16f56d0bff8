"""The first step of every view of a club."""

from django.http import HttpRequest

from games.models import ClubMember, codes
from games.services.clubs import access, children
from games.services.common import limits
from games.web.common import identity
from games.web.common.visitors import address_of


def place_in(request: HttpRequest, key: str) -> ClubMember:
    if request.method == "POST":
        limits.spend("action", address_of(request))
    return access.open_club(key, request.user, address_of(request))


def cards_on(request: HttpRequest, key: str) -> list[ClubMember]:
    """The children of this club whose cards the device holds."""
    held = children.with_cards(identity.cards_held(request))
    return [child for child in held if child.club.key == codes.tidy(key) and not child.player.is_banned]


def leader_of(request: HttpRequest, key: str) -> ClubMember:
    return access.require_leader(place_in(request, key))
