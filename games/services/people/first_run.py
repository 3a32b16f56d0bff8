"""The link that makes a site's first administrator. Its secret is in the database, so all processes print the same."""

import secrets
from http import HTTPStatus

from django.db import transaction
from django.utils.crypto import constant_time_compare

from games.models import Player, SiteSettings
from games.services.common import site
from games.services.common.refusals import Refused
from games.services.people import accounts


def secret() -> str:
    """Empty if there is an administrator."""
    if _has_administrator():
        close()
        return ""
    SiteSettings.objects.get_or_create(pk=site.ROW)
    SiteSettings.objects.filter(first_run_secret="").update(first_run_secret=secrets.token_hex(16))
    return site.read().first_run_secret


def close() -> None:
    """For good: if the administrators ever go, the next start makes another link."""
    SiteSettings.objects.exclude(first_run_secret="").update(first_run_secret="")


def require_open(given: str) -> None:
    stored = site.read().first_run_secret
    if not (stored and constant_time_compare(stored, given)) or _has_administrator():
        raise _spent()


@transaction.atomic
def finish(given: str, username: str, hashed_password: str, name: str, email: str, chosen: dict[str, object]) -> Player:
    """Of requests that come together, one wins. Raises IntegrityError if the username has just been taken."""
    require_open(given)
    if not SiteSettings.objects.filter(first_run_secret=given).update(first_run_secret=""):
        raise _spent()
    player = accounts.make(username, hashed_password, name, email)
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"])
    site.change(**chosen)
    return player


def _has_administrator() -> bool:
    return Player.objects.filter(is_superuser=True).exists()


def _spent() -> Refused:
    message = "This link has been used, or is not the one that Snap printed. An administrator signs in at /admin/."
    return Refused("spent_link", message, HTTPStatus.GONE)
