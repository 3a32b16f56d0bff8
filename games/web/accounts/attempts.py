"""Limits on guessing a password or a recovery code, such that one child's guesses lock nobody else out.

An attempt is counted against the browser first and, only if that allows it, against the wider circles. A browser's
share is too small to fill any of them. A script that keeps dropping its cookies can, and then still does not stop the
owner on a browser where they have signed in before.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.http import HttpRequest

from games.models import Player
from games.services.common import limits
from games.web.common import identity


def signing_in(request: HttpRequest, username: str) -> AbstractContextManager[None]:
    """Surrounds the check, which raises if it fails. Counting comes first, so that guesses sent together all count."""
    return _guessing(request, username, "password")


def recovering(request: HttpRequest, username: str) -> AbstractContextManager[None]:
    return _guessing(request, username, "recovery_hash")


@contextmanager
def _guessing(request: HttpRequest, username: str, secret: str) -> Iterator[None]:
    owner = Player.objects.account_named(username)
    # Guesses count against one secret. They say nothing about the other, or about the one that replaces it.
    name = repr((Player.normalize_username(username), secret, getattr(owner, secret, "")))
    if owner and (signed_out_at := identity.signed_out_at(request).get(owner.pk)):
        # That moment names this browser, and only the owner can change it.
        counts = [("browser_sign_in_as", str(signed_out_at), name)]
    else:
        address = request.META.get("REMOTE_ADDR", "")
        browser = request.META.get("CSRF_COOKIE", address)
        counts = [
            ("browser_sign_in_as", browser, name),
            ("browser_sign_in", browser, ""),
            ("sign_in_as", address, name),
            ("sign_in", address, ""),
            ("anyone_sign_in_as", "", name),
        ]
    for count in counts:
        limits.spend(*count)
    yield
    for limit, key, about in counts:
        if about:
            limits.forgive(limit, key, about)
