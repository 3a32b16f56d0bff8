"""What a visitor and the log are told when a request is refused for its address, or for its cookies."""

import logging
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN, REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.web.common.refusals import wants_json

logger = logging.getLogger(__name__)

BAD_ORIGIN = REASON_BAD_ORIGIN.partition("%s")[0]
NO_PUBLIC_URL = "Behind a tunnel or a proxy, set SNAP_PUBLIC_URL to the address that players open, and restart Snap."
OTHER_PUBLIC_URL = (
    "SNAP_PUBLIC_URL is %s. It must be the address that players open, and a proxy must pass on their Host header."
)


class KnownHostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            with translation.override(translation.get_language_from_request(request)):
                return _unknown_address(request, HTTPStatus.BAD_REQUEST)
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # A browser that hides where a form comes from says "null", which is no fault of the settings.
    if reason.startswith(BAD_ORIGIN) and request.headers["Origin"] != "null":
        return _unknown_address(request, HTTPStatus.FORBIDDEN)
    if reason == REASON_NO_CSRF_COOKIE:
        code = "no_cookies"
        message = _("Snap needs a cookie to keep your seat. Allow cookies for this site, and then reload the page.")
    else:
        code, message = (
            "stale_page",
            _("Somebody has signed in or out since this page was opened. Reload it, and try again."),
        )
    if wants_json(request):
        return JsonResponse({"error": code, "message": message}, status=HTTPStatus.FORBIDDEN)
    return render(request, "403_csrf.html", {"message": message}, status=HTTPStatus.FORBIDDEN)


def _unknown_address(request: HttpRequest, status: int) -> HttpResponse:
    message = _("Snap has not been set up for this address. Please tell the person who runs it:")
    advice = OTHER_PUBLIC_URL % settings.SNAP_PUBLIC_URL if settings.SNAP_PUBLIC_URL else NO_PUBLIC_URL
    _warn_once(advice)
    if wants_json(request):
        return JsonResponse({"error": "unknown_address", "message": f"{message} {advice}"}, status=status)
    # Without the request, whose host cannot be trusted.
    page = render_to_string("site/unknown_address.html", {"message": message, "advice": advice})
    return HttpResponse(page, status=status)


@cache
def _warn_once(advice: str) -> None:
    logger.warning("Refused a request for another address than this site's. %s", advice)
