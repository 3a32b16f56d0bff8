"""Guests and accounts."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from games.models import Player
from games.services.names import made_up_name


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    if isinstance(request.user, Player):
        return request.user
    guest = Player(username=f"guest-{secrets.token_hex(12)}", name=name or made_up_name(), is_guest=True)
    guest.set_unusable_password()
    guest.save()
    login(request, guest)
    return guest


def known_as(request: HttpRequest) -> list[int]:
    """The players that this browser has signed out from."""
    return list(request.session.get("known_as", []))
