"""Turns a service's refusal, or a database that is away, into a page, or into JSON for a script."""

import logging
import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import MediaType
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults

from games.services.common.refusals import Refused

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError)
RETRY_S = 3


def wants_json(request: HttpRequest) -> bool:
    _ignore_malformed_accept(request)
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def _ignore_malformed_accept(request: HttpRequest) -> None:
    """Django's parser gives up on some, and its own views ask too."""
    try:
        request.accepts("text/html")
    except (ValueError, TypeError, LookupError):
        request.accepted_types = [MediaType("text/html")]


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        _ignore_malformed_accept(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OUTAGES):
            return wait_for_database(request, exception)
        if not isinstance(exception, Refused):
            return None
        response: HttpResponse
        if wants_json(request):
            response = JsonResponse({"error": exception.code, "message": exception.message}, status=exception.status)
        else:
            match = exception.match if exception.match and exception.match.is_open_to(request.user) else None
            context = {"message": exception.message, "match": match, "status": exception.status, "code": exception.code}
            response = render(
                request, "refused.html", context | {"wait_at": exception.wait_at}, status=exception.status
            )
        if exception.retry_after_s:
            response["Retry-After"] = exception.retry_after_s
        return response


def wait_for_database(request: HttpRequest, outage: Exception) -> HttpResponse:
    logger.warning("a page had to wait for the database: %s", str(outage).partition("\n")[0])
    return _unavailable(request)


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also go away outside a view, as when a session is saved."""
    return _unavailable(request) if isinstance(sys.exception(), OUTAGES) else defaults.server_error(request)


def _unavailable(request: HttpRequest) -> HttpResponse:
    message = _("The site needs a moment. Nothing is lost.")
    response: HttpResponse
    if wants_json(request):
        response = JsonResponse({"error": "unavailable", "message": message})
    else:
        context = {"message": message, "retry_s": RETRY_S}
        if request.method not in ("GET", "HEAD"):
            # A form cannot be sent again unasked, so the way leads back to its page.
            came_from = request.headers.get("Referer", "")
            context["back"] = came_from if url_has_allowed_host_and_scheme(came_from, request.get_host()) else "/"
        # Without the request, since even asking who is there needs the database.
        response = HttpResponse(render_to_string("503.html", context))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"], response["Cache-Control"] = RETRY_S, "no-store"
    return response
