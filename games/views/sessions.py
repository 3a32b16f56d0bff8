"""Django's sessions, for a browser whose requests overlap, and the cookies of `services.people.browsers`."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.services.people import accounts, browsers
from games.services.people.browsers import KEY_COOKIE, RESTING_COOKIE


class BrowserMiddleware(SessionMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # Never for a POST: a second tap on the account's "Sign out" or "Delete" would fall on the guest.
        if request.method == "GET" and RESTING_COOKIE in request.COOKIES:
            accounts.bring_back_guest(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Another request has ended this session meanwhile. What this one did is done, so its answer stands.
        with suppress(SessionInterrupted):
            super().process_response(request, response)
        # By the time this arrives, the browser may hold a newer session, which deleting the cookie would end.
        if (cookie := response.cookies.get(settings.SESSION_COOKIE_NAME)) is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        if KEY_COOKIE not in request.COOKIES and settings.CSRF_COOKIE_NAME in response.cookies:
            browsers.change_key(request)
        if key := request.META.get(KEY_COOKIE):
            _set(response, KEY_COOKIE, key, None)
        if (resting := request.META.get(RESTING_COOKIE)) is not None:
            _set(response, RESTING_COOKIE, resting, settings.SESSION_COOKIE_AGE if resting else 0)
        return response


def _set(response: HttpResponse, name: str, value: str, max_age_s: int | None) -> None:
    response.set_cookie(name, value, max_age_s, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")
