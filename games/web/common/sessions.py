"""Django's sessions, for a browser whose requests overlap, and for a guest who makes way for an account."""

from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.web.common import identity
from games.web.common.browsers import RESTING_COOKIE
from games.web.common.identity import ANIMAL_COOKIE, CARDS_COOKIE

# A page whose address holds one, even as where to go after signing in, names only the site as the referrer.
SECRET_LINKS = ("/clubs/card/", "/clubs/invitation/", "/first-run/")


class BrowserMiddleware(SessionMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # Never for a POST: a second tap on the account's "Sign out" or "Delete" would fall on the guest.
        if request.method == "GET" and RESTING_COOKIE in request.COOKIES:
            identity.bring_back_guest(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            # If another request has ended the session, what this one did is still done, and its answer stands.
            if request.session.exists(request.session.session_key or ""):
                raise
        # By the time this arrives, the browser may hold a newer session, which deleting the cookie would end.
        if (cookie := response.cookies.get(settings.SESSION_COOKIE_NAME)) is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        for name in (RESTING_COOKIE, ANIMAL_COOKIE, CARDS_COOKIE):
            if (value := request.META.get(name)) is not None:
                response.set_cookie(
                    name,
                    value,
                    max_age=settings.SESSION_COOKIE_AGE if value else 0,
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=True,
                    samesite="Lax",
                )
        if any(link in unquote(request.get_full_path()) for link in SECRET_LINKS):
            # Under "no-referrer", a form's Origin would be null, which fails Django's CSRF check.
            response["Referrer-Policy"] = "strict-origin"
        return response
