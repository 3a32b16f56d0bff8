"""What a browser keeps beside its session.

The answer that carries a new session's cookie may never arrive: a second tap cancels it, or the Wi-Fi drops. The
browser then asks again with its old cookies, and must lose nothing.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

# The session key of a guest who made way for an account. In `request.META`, it is what to put in that cookie.
RESTING_COOKIE = "resting_guest"
# A token of Django's has about 25 different characters.
MIN_KEY_VARIETY = 13


def key_of(request: HttpRequest) -> str:
    """A secret that a request shares with its own repeats, and that the server does not store."""
    token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    # A program may make up a token such as "aaaa…" for all its players. That is no secret, and names nobody.
    return token if len(set(token)) >= MIN_KEY_VARIETY else secrets.token_hex()


def leave_note(request: HttpRequest, note: dict[str, Any], lasts: timedelta) -> None:
    """For whoever comes again with the cookie of the session that is now ending."""
    if key := _note_key(request):
        row = Session(key, SessionStore().encode(note), timezone.now() + lasts)
        Session.objects.bulk_create([row], ignore_conflicts=True)


def note_left(request: HttpRequest) -> dict[str, Any]:
    return SessionStore(_note_key(request)).load() if _note_key(request) else {}


def rest_session(request: HttpRequest) -> None:
    """Put the session aside, still signed in, and go on with an empty one."""
    request.META[RESTING_COOKIE] = request.session.session_key
    request.session = SessionStore()


def wake_session(request: HttpRequest) -> None:
    request.session.flush()
    request.session = SessionStore(request.COOKIES[RESTING_COOKIE])
    request.META[RESTING_COOKIE] = ""


def _note_key(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return salted_hmac("games.note", cookie, algorithm="sha256").hexdigest()[:40] if cookie else ""
