"""Making guests and accounts. Which of them a browser is, is for `games.web.common.identity` to say."""

from collections.abc import Collection
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match, Player
from games.services.common import locks, notify, site
from games.services.common.refusals import Refused
from games.services.people import credentials, players

REPEAT_WITHIN = timedelta(minutes=10)


def guest_of(browser: str, name: str) -> Player:
    """A new guest, unless this browser has made one already and never had the answer."""
    while True:
        defaults = {"name": name, "is_guest": True, "password": credentials.guest_password(browser)}
        found, made = Player.objects.get_or_create(username=credentials.guest_username(browser), defaults=defaults)
        guest = locks.players([found.pk]).get(found.pk)
        if guest and (made or (credentials.is_held_by(guest, browser) and is_new(guest))):
            return guest
        # That one has signed out or moved away. The next is found again in the same way.
        browser += "+"


def is_new(player: Player) -> bool:
    return player.date_joined > timezone.now() - REPEAT_WITHIN


def make(username: str, hashed_password: str, name: str, email: str = "", guest: Player | None = None) -> Player:
    """Of the guest's own row, if there is one. Raises IntegrityError if the username has just been taken."""
    fields = {"username": Player.normalize_username(username), "password": hashed_password, "email": email}
    with transaction.atomic():
        if guest is None:
            return Player.objects.create(name=name, **fields)
        site.require_may_enter(guest)
        if not locks.player_with_all_theirs(guest).is_guest:
            raise IntegrityError("This guest has just signed up.")
        players.choose_name(guest, name)
        Player.objects.filter(pk=guest.pk).update(is_guest=False, date_joined=timezone.now(), **fields)
        # It may be rated now.
        for match in Match.objects.naming(guest).unfinished():
            notify.match_changed(match)
        return Player.objects.get(pk=guest.pk)


def release(guest: Player) -> None:
    """The next person at their device is no repeat of this one. A child's other devices stay signed in."""
    Player.objects.filter(pk=guest.pk, is_guest=True, child_of=None).update(password=make_password(None))


def require_none_banned(known_as: Collection[int]) -> None:
    # The reason is not given: whoever is reading may be somebody else.
    if Player.objects.filter(pk__in=known_as, banned_until__gt=timezone.now()).exists():
        message = _("New players cannot start on this device for now. If you have an account, you can sign in.")
        raise Refused("forbidden", message, HTTPStatus.FORBIDDEN)
