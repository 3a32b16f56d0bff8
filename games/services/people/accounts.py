"""Who a browser is: a visitor, a guest or an account, and the steps between them.

A browser remembers whom it has signed out from, so that a ban or a removal is not shed by starting afresh. Families
and classes share devices, so this never counts against an account that existed by then, and it wears off.
"""

import secrets
import time
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player
from games.services import notify
from games.services.matches import access
from games.services.people import credentials, players
from games.services.people.names import made_up_name
from games.services.refusals import Refused

KNOWN_FOR = timedelta(days=7)
MAX_KNOWN = 40
RENEW_AFTER = timedelta(days=1)


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    if isinstance(request.user, Player):
        _renew(request, request.user)
        return request.user
    _require_no_ban_here(request)
    guest = _new_guest(name or made_up_name())
    login(request, guest)
    return guest


def guest_in(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) and request.user.is_guest else None


def known_as(request: HttpRequest) -> list[int]:
    """The other players whose removals and bans count for whoever is at this browser."""
    user = request.user
    signed_up_at = user.date_joined.timestamp() if isinstance(user, Player) and not user.is_guest else time.time()
    oldest = time.time() - KNOWN_FOR.total_seconds()
    return [pk for pk, at in signed_out_at(request).items() if oldest < at <= signed_up_at and pk != user.pk]


def signed_out_at(request: HttpRequest) -> dict[int, float]:
    """When this browser last signed out from each player that it has been."""
    return dict(request.session.get("known_as", []))


def sign_up(request: HttpRequest, username: str, password: str, name: str, email: str = "") -> str:
    """Make an account, of the guest's own row if there is one. Returns its recovery code.

    Raises IntegrityError if the username has just been taken.
    """
    guest = guest_in(request)
    access.require_not_banned(request.user)
    if guest is None:
        _require_no_ban_here(request)
    # Hashed first: it is slow, and a transaction holds up every table on SQLite.
    fields = {"username": Player.normalize_username(username), "password": make_password(password), "email": email}
    with transaction.atomic():
        if guest is None:
            player = Player.objects.create(name=name, **fields)
            login(request, player)
        else:
            if name != guest.name:
                players.rename(guest, name, every_seat=False)
            Player.objects.filter(pk=guest.pk).update(is_guest=False, date_joined=timezone.now(), **fields)
            player = request.user = Player.objects.get(pk=guest.pk)
            stay_signed_in(request, player)
        return credentials.issue_recovery_code(player)


@transaction.atomic
def sign_in(request: HttpRequest, player: Player, *, bring_guest: bool = True) -> None:
    guest = guest_in(request)
    if request.user.is_authenticated:
        sign_out(request)
    if guest and guest != player and bring_guest:
        players.merge(guest, player)
    login(request, player)


def sign_out(request: HttpRequest) -> None:
    _start_afresh(request, request.user.pk)


def stay_signed_in(request: HttpRequest, player: Player) -> None:
    """Keep this session through a new password. It gets a new key, while its open sockets go by the old one."""
    request.session["earlier_keys"] = [*request.session.get("earlier_keys", [])[-3:], request.session.session_key]
    update_session_auth_hash(request, player)


@transaction.atomic
def move_here(request: HttpRequest, guest: Player) -> None:
    """Bring a guest over from another browser. What this browser already has is joined to theirs."""
    access.require_not_banned(guest)
    credentials.use_move_link(guest)
    if isinstance(request.user, Player) and not request.user.is_guest:
        players.merge(guest, request.user)
    else:
        sign_in(request, guest)


@transaction.atomic
def delete_own(request: HttpRequest, player: Player) -> None:
    if player.is_staff:
        message = _("You help to run this site, so an administrator has to delete your account.")
        raise Refused("staff", message, HTTPStatus.FORBIDDEN)
    removals = list(player.removed_from.all())
    players.delete(player)
    stand_in = None
    # A nameless guest carries on the ban and the removals, for this browser to be known by.
    if player.is_banned or removals:
        stand_in = _new_guest(players.DELETED_NAME)
        stand_in.banned_until = player.banned_until
        stand_in.save(update_fields=["banned_until"])
        stand_in.removed_from.set(removals)
    _start_afresh(request, stand_in.pk if stand_in else None)


def _new_guest(name: str) -> Player:
    return Player.objects.create_user(f"guest-{secrets.token_hex(12)}", name=name, is_guest=True)


def _start_afresh(request: HttpRequest, remember: int | None) -> None:
    keys = [*request.session.get("earlier_keys", []), request.session.session_key]
    known = [(pk, at) for pk, at in signed_out_at(request).items() if pk != remember]
    logout(request)
    if remember:
        known.append((remember, time.time()))
    if known:
        request.session["known_as"] = known[-MAX_KNOWN:]
    for key in filter(None, keys):
        notify.close_sockets_of_session(key)


def _renew(request: HttpRequest, player: Player) -> None:
    """The session is all that a guest has, so it lasts from the last time they played."""
    if player.seen_at < timezone.now() - RENEW_AFTER:
        player.seen_at = timezone.now()
        player.save(update_fields=["seen_at"])
        request.session.modified = True


def _require_no_ban_here(request: HttpRequest) -> None:
    # The reason is not given: whoever is reading may be somebody else.
    if Player.objects.filter(pk__in=known_as(request), banned_until__gt=timezone.now()).exists():
        message = _("New players cannot start on this device for now. If you have an account, you can sign in.")
        raise Refused("forbidden", message, HTTPStatus.FORBIDDEN)
