"""A browser that has tapped a name on a lesson's roll is that child, for that lesson only."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.models import Classroom
from games.services.clubs import lessons_roll
from games.services.clubs.lessons_roll import TAP_KEY, Reach, Tap
from games.web.common import browsers, identity
from games.web.common.refusals import OUTAGES, wait_for_database, wants_json

# Routes that are the same for everybody, and that a lesson's own pages may ask for.
ANYBODYS = {"javascript-catalog", "set_language", "manifest", "favicon", "robots", "healthz"}
# Anybody with the code can tap any name, so a tap opens nothing else that is the child's, and changes nothing.
WHILE_OPEN = {"home", "go", "how_to_play", "privacy", "login", "club"}
# Where somebody else takes over the device.
TAKING_OVER = {"class", "class_join", "club_card"}


def sign_in(request: HttpRequest, lesson: Classroom, place_id: int) -> None:
    browser = salted_hmac("games.tap", browsers.key_of(request), algorithm="sha256").hexdigest()[:32]
    member = lessons_roll.take(lesson, request.user, place_id, browser)
    assert member.player
    identity.sign_in_as_child(request, member.player)
    request.session[TAP_KEY] = Tap(member.pk, browser)


def is_tapped(request: HttpRequest) -> bool:
    return TAP_KEY in request.session


class TapMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> HttpResponse | None:
        # Django shows `process_exception` only what a view raises.
        try:
            return self._confine(request, kwargs.get("code", ""))
        except OUTAGES as outage:
            return wait_for_database(request, outage)

    def _confine(self, request: HttpRequest, code: str) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.url_name
        if route in ANYBODYS or not is_tapped(request):
            return None
        reach, lesson = lessons_roll.reach(Tap(*request.session[TAP_KEY]), code)
        if reach == Reach.ITS_LESSON or (lesson and route == "next_player"):
            return None
        if lesson is None or reach == Reach.SPENT or route in TAKING_OVER:
            identity.sign_out(request)
            return None
        if route in WHILE_OPEN:
            return None
        if wants_json(request):
            return JsonResponse(
                {"error": "needs_card", "message": _("That takes your own card.")}, status=HTTPStatus.FORBIDDEN
            )
        return redirect(lesson)
